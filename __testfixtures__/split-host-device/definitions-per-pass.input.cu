#ifndef __CUDA_ARCH__
inline int widened(int x) { return x + 1; }
#else
__device__ inline int widened(int x) { return __popc(x); }
#endif

#if defined(USE_GPU) && defined(__CUDA_ARCH__)
#define STEP 2
template <class T> __device__ T stubbed(T value) { return value + STEP; }
#endif

#if !(defined(USE_GPU) && defined(__CUDA_ARCH__))
template <class T> T stubbed(T value) { return value + 3; }
#endif

#ifdef __CUDA_ARCH__
__host__ __device__ inline int copied(int x) { return __clz(x); }
#else
__host__ __device__ inline int copied(int x) { return x - 1; }
#endif

__global__ void kernel(int* p) { *p = widened(*p) + stubbed(*p) + copied(*p); }
int on_host(int x) { return widened(x) + stubbed(x) + copied(x); }
