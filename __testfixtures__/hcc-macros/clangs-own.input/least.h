#pragma once
#ifdef __HCC__
inline int least(int a, int b) { return pick(a, b); }
#else
inline int least(int a, int b) { return a < b ? a : b; }
#endif
