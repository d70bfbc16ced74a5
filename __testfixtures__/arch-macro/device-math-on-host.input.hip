#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#include <cmath>
#ifdef __CUDA_ARCH__
#define RSQRT(x) rsqrtf(x)
#else
#define RSQRT(x) (1.f / std::sqrt(x))
#endif
float norm(float x) { return RSQRT(x); }
__global__ void k(float* p) { *p = RSQRT(*p); }
