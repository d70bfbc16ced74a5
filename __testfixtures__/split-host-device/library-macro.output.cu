#include <nv/target>
#include <stdlib.h>
#if defined(__clang__) && defined(__CUDA__)
__host__ int jitter(int x) {
#if !defined(__CUDA_ARCH__)
  NV_IF_TARGET(NV_IS_DEVICE, (x += threadIdx.x;), (x += rand();))
  return x;
#else
  __builtin_unreachable();
#endif
}

__device__ int jitter(int x) {
#if defined(__CUDA_ARCH__)
  NV_IF_TARGET(NV_IS_DEVICE, (x += threadIdx.x;), (x += rand();))
  x = __popc(x);
  return x;
#else
  __builtin_unreachable();
#endif
}
#else
__host__ __device__ int jitter(int x) {
  NV_IF_TARGET(NV_IS_DEVICE, (x += threadIdx.x;), (x += rand();))
#ifdef __CUDA_ARCH__
  x = __popc(x);
#endif
  return x;
}
#endif
