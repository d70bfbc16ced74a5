#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#include <hip/hip_complex.h>
#else
#include <cuComplex.h>
#endif

__host__ __device__ double real_part(double2 z) {
#ifdef __CUDA_ARCH__
  return cuCreal(z);
#else
  return z.x;
#endif
}

__host__ __device__ float height(float x, float y) {
#ifdef __CUDA_ARCH__
  const float3 point = {x, y};
  return point.z;
#else
  return 0;
#endif
}
