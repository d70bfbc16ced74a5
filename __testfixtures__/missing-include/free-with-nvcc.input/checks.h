#ifndef CHECKS_H
#define CHECKS_H

#ifdef __CUDACC__
inline bool usable(float x) { return isfinite(x); }
#endif

#endif
