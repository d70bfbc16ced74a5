#include <hip/hip_runtime.h>
#if defined(__NVCC__) || defined(__HIP__)
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#ifdef __NVCC__
#define LANES 32
#define BOUNDS __launch_bounds__(256)
#else
#define LANES 64
#define BOUNDS
#endif
#ifdef __NVCC__
__device__ inline int down(int v) { return __shfl_down_sync(~0u, v, 1); }
#endif
#ifdef __NVCC__
__device__ inline void load(long& v, long* p) { asm("ld.u64 %0, [%1];" : "=l"(v) : "l"(p)); }
#endif
#if defined(__NVCC__) || defined(__HIP__)
__global__ void clear(int* p) { p[threadIdx.x] = 0; }
#endif
BOTH int lanes() { return LANES; }
__global__ void count(int* p) { *p = lanes(); }
