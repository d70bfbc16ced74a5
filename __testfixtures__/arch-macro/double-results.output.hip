#include <hip/hip_runtime.h>
struct Hit { float t; };
__host__ __device__ inline Hit listed(float x) {
#ifdef __CUDA_ARCH__
  return {rsqrt(x)};
#else
  return {1 / sqrtf(x)};
#endif
}
__host__ __device__ inline float returned(float x) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return rsqrt(x);
#else
  return 1 / sqrtf(x);
#endif
}
__global__ void run(float* p) { *p = listed(*p).t + returned(*p); }
