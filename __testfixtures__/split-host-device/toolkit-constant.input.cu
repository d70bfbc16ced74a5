#include <limits>
#include <math_constants.h>

namespace geo {
#ifndef __CUDA_ARCH__
inline float __int_as_float(int bits) { return (const float&)bits; }
#endif

inline __host__ __device__ float infinity() {
#ifdef __CUDA_ARCH__
  return CUDART_INF_F;
#else
  return std::numeric_limits<float>::infinity();
#endif
}
}
