#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#ifndef __CUDA_ARCH__  // the host
#define FIRST 100
#else
#define FIRST 1
#endif

#if defined(TUNED) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ > 0
#define SECOND 2
#elif __CUDA_ARCH__ == 0
#define SECOND 200
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define THIRD 4
#else
#define THIRD 400
#endif

#ifdef __NVCC__
#ifdef __CUDA_ARCH__
#define NEVER_UNDER_HIP
#endif
#endif

__device__ unsigned reported(unsigned x) {
#if __CUDA_ARCH__ >= 700
  x += 1;
#endif
#ifdef __CUDA_ARCH__
  asm("brev.b32 %0, %0;" : "+r"(x));
#endif
#ifdef __CUDA_ARCH__
  x = __shfl_sync(~0u, x, 0);
#endif
  return x;
}

__global__ void kernel(int* p) {
#ifdef __HIP_DEVICE_COMPILE__
  static_assert(FIRST + SECOND + THIRD == 7, "the GPU takes the device branches");
#endif
  *p = FIRST + SECOND + THIRD + reported(*p);
}

#ifdef __CUDA_ARCH__
#define HAS_PTX
#endif

__device__ inline unsigned lane() {
  unsigned id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
}

__device__ unsigned indirect(unsigned x) {
#ifdef HAS_PTX
  asm("brev.b32 %0, %0;" : "+r"(x));
#endif
#ifdef __CUDA_ARCH__
  x += lane();
#endif
#if defined(__CUDA_ARCH__) && !defined(SMALL_CHIP)
  x += 2;
#endif
  return x;
}

#if defined(__CUDACC__) && defined(__CUDA_ARCH__)
#define FOURTH
#endif
