#include "vec.h"
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
// The build for the CPU has -D__device__=.
__device__ float one() { return 1; }
CLANGIFY_HOST_DEVICE float Vec::sum() const { return 2; }
#ifdef __CUDACC__
__global__ void sum(float* p) { *p = one(); }
#endif
