#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
typedef long long Count;
struct Cell { Count most; int least; };
struct Point { float x, y; };
__host__ __device__ inline void most(Cell* cell) {
#ifdef __CUDA_ARCH__
  atomicMax(&cell->most, 1);
#endif
}
__host__ __device__ inline void swap(unsigned short* p) {
#ifdef __CUDA_ARCH__
  atomicCAS(p, 0, 1);
#endif
}
__host__ __device__ inline void named(float2* p) {
#ifdef __CUDA_ARCH__
  float2 v{.x = 1, .y = 2}; *p = v;
#endif
}
__host__ __device__ inline void bound(float2* p) {
#ifdef __CUDA_ARCH__
  auto [x, y] = *p; p->x = x + y;
#endif
}
__host__ __device__ inline void least(Cell* cells, long long i) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  atomicMin(&cells[i].least, 1);
#endif
}
__host__ __device__ inline void cast(long long* p) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  atomicMax((unsigned long long*)p, 1);
#endif
}
__host__ __device__ inline void own(Point* p) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  Point v{.x = 1, .y = 2}; auto [x, y] = v; p->x = x + y;
#endif
}
