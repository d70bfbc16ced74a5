#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#include <cstdio>
#define LOG(...) printf(__VA_ARGS__)
template <class T> __host__ __device__ T smaller(T a, T b) { return a < b ? a : b; }
__host__ __device__ void stride(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  for (auto i = threadIdx.x; i < n; i += blockDim.x) p[i] = 0;
#endif
}
__host__ __device__ void deduce(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  *p = smaller(threadIdx.x, n);
#endif
}
__host__ __device__ void trace(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  LOG("%d", threadIdx.x);
#endif
}
__host__ __device__ void overload(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  *p = min(blockDim.x, n);
#endif
}
__host__ __device__ void narrow(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  int pair[] = {__ffs(n) - 1, 0};
#endif
}
__host__ __device__ void count_down(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  for (auto i = __popc(n); --i >= 0;) p[i] = 0;
#endif
}
#ifdef __CUDA_ARCH__
#define TID (threadIdx.x)
#else
#define TID 0
#endif
__global__ void clear(int* p) { for (auto i = TID; i < 4; i++) p[i] = 0; }
__host__ __device__ void numbers(int* p, unsigned n) {
#ifdef __CUDA_ARCH__
  auto i = blockIdx.x * blockDim.x + threadIdx.x;
  int t = threadIdx.x;
  if (threadIdx.y) { p[threadIdx.x] = min(t, (int)blockDim.x) + __popc(i); }
  atomicAdd(p, threadIdx.x);
#endif
}
__host__ __device__ void halve(float* p, float x) {
#ifdef __CUDA_ARCH__
  float pair[] = {x * 0.5, x};
#endif
#ifdef __CUDA_ARCH__
  struct float2 both = make_float2(x, x);
#endif
#ifdef __CUDA_ARCH__
  *p = __CUDACC_VER_MAJOR__;
#endif
#ifdef __CUDA_ARCH__
  float exact[] = {x * 0.5f, 2 * p[1], 0.5};
#endif
}
#define ROUND 8
struct Lane { __host__ __device__ Lane(unsigned) {} };
__host__ __device__ void widen(long* w, unsigned n, int step) {
#ifdef __CUDA_ARCH__
  *w = __ffs(n) - 1;
#endif
#ifdef __CUDA_ARCH__
  *w = __popc(n) * step;
#endif
#ifdef __CUDA_ARCH__
  for (int i = -1; i < __popc(n); i++) *w += i;
#endif
#ifdef __CUDA_ARCH__
  Lane lane = threadIdx.x;
#endif
#ifdef __CUDA_ARCH__
  constexpr int2 origin = {1, 2};
#endif
#ifdef __CUDA_ARCH__
  *w = __CUDACC__;
#endif
#ifdef __CUDA_ARCH__
  for (int j = 0; j < __popc(n) % ROUND; j++) step += __ffs(n) - 1;
  *w = (int)__popc(n) * step;
#endif
}
#ifdef __CUDA_ARCH__
#define COUNT __popc
#else
#define COUNT __builtin_popcount
#endif
__device__ bool fewer(unsigned a, unsigned b) { return COUNT(a) - COUNT(b) < 0; }
