#include <hip/hip_runtime.h>
#ifdef __CUDA_ARCH__
#define LOAD(x) __ldg(&(x))
#else
#define LOAD(x) (x)
#endif
template <class T> __host__ __device__ void lower(T* p, T value) {
#ifdef __CUDA_ARCH__
  atomicMin(p, value);
#else
  if (value < *p) *p = value;
#endif
}
typedef ushort4 Pixel;
__global__ void red(const Pixel* in, int* out) { *out = LOAD(*in).x; }
__global__ void least(long long* p) { lower(p, p[1]); }
template <class T> __host__ __device__ T bump(T* p) {
#ifdef __CUDA_ARCH__
  return atomicAdd(p, T(1));
#else
  return (*p)++;
#endif
}
template <class T> __host__ __device__ T fetch(T* p) {
#ifdef __CUDA_ARCH__
  return __ldg(p);
#else
  return *p;
#endif
}
template <class T> __host__ __device__ T take(T* p) {
#ifdef __CUDA_ARCH__
  return atomicExch(p, T());
#else
  return *p;
#endif
}
struct Cell { float* weight; };
__global__ void count(short* counts) { bump(counts + 1); }
__global__ void shift(Cell* cells) { cells[0] = fetch(&cells[1]); }
__global__ void drain(Cell cell, const char* name) { take(cell.weight); }
