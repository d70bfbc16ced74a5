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
#ifdef __CUDA_ARCH__
  atomicMin(&cells[i].least, 1);
#endif
}
__host__ __device__ inline void cast(long long* p) {
#ifdef __CUDA_ARCH__
  atomicMax((unsigned long long*)p, 1);
#endif
}
__host__ __device__ inline void own(Point* p) {
#ifdef __CUDA_ARCH__
  Point v{.x = 1, .y = 2}; auto [x, y] = v; p->x = x + y;
#endif
}
typedef float4 Colour;
struct Segment { float2 from, to; };
__host__ __device__ inline void red(Colour* p) {
#ifdef __CUDA_ARCH__
  *p = {1.f};
#endif
}
__host__ __device__ inline void flat(Segment* p) {
#ifdef __CUDA_ARCH__
  Segment s = {0.f, 1.f}; *p = s;
#endif
}
__host__ __device__ inline void row(float3* p) {
#ifdef __CUDA_ARCH__
  float3 all[2] = {{0, 0, 1}, {0, 1}}; *p = all[1];
#endif
}
__host__ __device__ inline void slope(float* p) {
#ifdef __CUDA_ARCH__
  *p = tan(threadIdx.x);
#endif
}
__host__ __device__ inline void typed(unsigned* p) {
#ifdef __CUDA_ARCH__
  decltype(threadIdx.x) n = 3; *p = n;
#endif
}
__host__ __device__ inline void whole(Segment* p, float2 a) {
#ifdef __CUDA_ARCH__
  Segment s = {a, {0.f, 1.f}}; float2 all[] = {a, make_float2(1, 2)}; s.to = {all[1]}; *p = s;
#endif
}
