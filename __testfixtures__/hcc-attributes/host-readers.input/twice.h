#pragma once
#ifdef __HCC__
#define PURE restrict(amp, cpu)
#else
#define PURE noexcept
#endif
inline int twice(int x) [[cpu]] [[hc]] { return 2 * x; }
inline int (larger)(int a, int b) [[cpu, hc]] { return a > b ? a : b; }
inline int same(int x) PURE { return x; }
