#include <hip/hip_runtime.h>
__host__ __device__ float below(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fadd_rd(a, b);
#else
  return a + b;
#endif
}
#ifdef __CUDA_ARCH__
#define COUNT(x) __popc(x)
#else
#define COUNT(x) __builtin_popcount(x)
#endif
int onHost(unsigned x) { return COUNT(x); }

__host__ __device__ float activation(float x) {
#ifdef __CUDA_ARCH__
  return __tanhf(x);
#else
  return x;
#endif
}
__host__ __device__ int checked(unsigned x) {
#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ < 350
#error "needs Kepler"
#endif
  return __popc(x);
#else
  return 0;
#endif
}
__host__ __device__ int ladder(int x) {
#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ >= 700
  int step = 2;
#elif __CUDA_ARCH__ >= 350
  int step = 1;
#endif
#else
  int step = 0;
#endif
  return x + step;
}

#ifndef __CUDA_ARCH__
#define WAVE 64
#endif
#ifndef __CUDA_ARCH__
typedef unsigned long long Mask;
#endif
#ifdef __HIP__
__device__ Mask lanes() { return WAVE; }
#endif

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif
__host__ __device__ float widen(unsigned short bits) {
#ifdef __CUDA_ARCH__
  return __half2float(__ushort_as_half(bits));
#else
  return bits;
#endif
}
