#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
#ifndef __CUDACC__
#define __device__
#endif
__device__ int one();
CLANGIFY_HOST_DEVICE int half(int x);
