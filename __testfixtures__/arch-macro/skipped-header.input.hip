#ifdef __CUDACC__
#include <math_constants.h>
#else
#include <hip/hip_runtime.h>
#endif
#include <limits>
__host__ __device__ inline float inf() {
#ifdef __CUDA_ARCH__
  return CUDART_INF_F;
#else
  return std::numeric_limits<float>::infinity();
#endif
}
__global__ void k(float* p) { *p = inf(); }
