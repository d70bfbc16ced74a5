#include <hip/hip_runtime.h>
constexpr __host__ __device__ int log2Of(unsigned x) {
#ifdef __CUDA_ARCH__
  return 31 - __clz(x);
#else
  return 31 - __builtin_clz(x);
#endif
}
int table[log2Of(8)];

struct Shape {
#ifndef __CUDA_ARCH__
  virtual const char* name() const { return "shape"; }
#endif
};
struct Disc : Shape {
  const char* name() const override { return "disc"; }
};

__host__ __device__ inline float rounded(float x) {
#ifdef __CUDA_ARCH__
  return __half2float(__float2half_rn(x));
#else
  return x;
#endif
}
