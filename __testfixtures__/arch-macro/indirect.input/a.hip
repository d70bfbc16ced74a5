#include <hip/hip_runtime.h>
#define PTX(code, out) asm(code : "=r"(out))
#define LANE(out) PTX("mov.u32 %0, %%laneid;", out)
#ifdef __CUDA_ARCH__
#include "warp.h"
#endif
#ifdef __CUDACC__
__device__ inline int tuned(int x) { return x; }
#endif

__host__ __device__ int mix(int x) {
#ifdef __CUDA_ARCH__
  LANE(x);
#endif
#ifdef __CUDA_ARCH__
  x += cuda::std::numeric_limits<char>::max();
#endif
#ifdef __CUDA_ARCH__
  x += tuned(x);
#endif
  return x;
}

#ifdef __CUDA_ARCH__
#define SHARED_CODE __device__
#else
#define SHARED_CODE __host__ __device__
#endif
SHARED_CODE inline int twice(int x) { return 2 * x; }

#ifndef __CUDA_ARCH__
inline void note(int) {}
#endif
template <class T> __global__ void fill(T* p) { *p = mix(1); }

void run(int* p) {
#ifdef __CUDA_ARCH__
  atomicAdd(p, 1);
#endif
#ifdef __HIPCC__
  note(twice(1));
#endif
#ifndef __CUDA_ARCH__
  fill<<<1, 1>>>(p);
#endif
}
