#ifndef CHECKS_H
#define CHECKS_H
#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif

#ifdef __CUDACC__
inline bool usable(float x) { return isfinite(x); }
#endif

#endif
