#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDACC__
__device__ inline float quick(float x) { return __expf(x); }
#endif
#ifdef __CUDA_ARCH__
#define EXP(x) quick(x)
#else
#define EXP(x) expf(x)
#endif
__global__ void k(float* p) { *p = EXP(*p); }
