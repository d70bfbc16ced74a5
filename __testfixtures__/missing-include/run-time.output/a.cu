#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif
__global__ void fill(float* p) { *p = 1; }
#ifndef __CUDACC_RTC__
bool usable(float x) { return isfinite(min(x, 1.f)); }
#endif
