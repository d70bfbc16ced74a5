#include <hip/hip_runtime.h>
__host__ __device__ float below(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fadd_rd(a, b);
#else
  return a + b;
#endif
}
#ifdef __CUDA_ARCH__
#define COUNT(x) __popc(x)
#else
#define COUNT(x) __builtin_popcount(x)
#endif
int onHost(unsigned x) { return COUNT(x); }
