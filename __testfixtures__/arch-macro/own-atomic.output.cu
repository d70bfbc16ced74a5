#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDA_ARCH__
__device__ inline float atomicMin(float* p, float v) {
  return __int_as_float(atomicMin(reinterpret_cast<int*>(p), __float_as_int(v)));
}
#endif
__global__ void lower(float* p) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  atomicMin(p, 1.f);
#endif
}
