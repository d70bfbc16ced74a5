#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#include <algorithm>
#include <cstdint>
template <class T> __device__ T reverse(T x) { return x; }
__device__ inline unsigned reverse(unsigned x) { asm("brev.b32 %0, %0;" : "+r"(x)); return x; }
__device__ inline unsigned lane_id() { unsigned id; asm("mov.u32 %0, %%laneid;" : "=r"(id)); return id; }
#define LANE lane_id()
struct Warp { unsigned id; __device__ Warp() { asm("mov.u32 %0, %%warpid;" : "=r"(id)); } };
__host__ __device__ inline int by_overload(unsigned x) {
#ifdef __CUDA_ARCH__
  return reverse(x);
#else
  return 0;
#endif
}
__host__ __device__ inline int by_macro() {
#ifdef __CUDA_ARCH__
  return LANE;
#else
  return 0;
#endif
}
__host__ __device__ inline int by_constructor() {
#ifdef __CUDA_ARCH__
  Warp warp; return warp.id;
#else
  return 0;
#endif
}
__host__ __device__ inline int ambiguous(uint64_t x) {
#ifdef __CUDA_ARCH__
  return __ffsll(x);
#else
  return 0;
#endif
}
__host__ __device__ inline int deduced(unsigned x) {
#ifdef __CUDA_ARCH__
  return std::min(__popc(x), 8);
#else
  return 0;
#endif
}
__host__ __device__ inline int negative(unsigned x) {
#ifdef __CUDA_ARCH__
  return __ffs(x) - 1 < 0;
#else
  return 0;
#endif
}
__host__ __device__ inline int plain(unsigned long long x) {
#ifdef __CUDA_ARCH__
  return __ffsll(x) - 1;
#else
  return 0;
#endif
}
__global__ void k(int* p) {
  *p = by_overload(*p) + by_macro() + by_constructor() + ambiguous(*p) + deduced(*p) + negative(*p) + plain(*p);
}
