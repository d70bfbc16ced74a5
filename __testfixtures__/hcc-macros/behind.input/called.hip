#include <hip/hip_runtime.h>
__device__ inline int bits(unsigned x) { return __popc(x); }
int count(unsigned x) {
#if __HCC_ACCELERATOR__
  return bits(x);
#else
  return __builtin_popcount(x);
#endif
}
