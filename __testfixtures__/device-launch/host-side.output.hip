#include <hip/hip_runtime.h>
__global__ void child(int* p) { *p = 1; }
#if defined(__clang__) && defined(__HIP__)
__host__ void set(int* p) {
  child<<<1, 1>>>(p);
}

__device__ void set(int* p) {
  *p = 1;
}
#else
__host__ __device__ void set(int* p) {
#ifdef __HIP_DEVICE_COMPILE__
  *p = 1;
#else
  child<<<1, 1>>>(p);
#endif
}
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
__host__ void reset(int* p) {
  hipLaunchKernelGGL(child, 1, 1, 0, 0, p);
}

__device__ void reset(int* p) {
}
#else
__host__ __device__ void reset(int* p) {
#ifndef __CUDA_ARCH__
  hipLaunchKernelGGL(child, 1, 1, 0, 0, p);
#endif
}
#endif
__global__ void parent(int* p) { set(p); reset(p); }
void run(int* p) { set(p); reset(p); }
