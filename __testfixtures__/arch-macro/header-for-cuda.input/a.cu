#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDACC__
#include "simd.h"
#endif
__host__ __device__ unsigned add(unsigned a, unsigned b) {
#ifdef __CUDA_ARCH__
  return add4(a, b);
#else
  return a + b;
#endif
}
