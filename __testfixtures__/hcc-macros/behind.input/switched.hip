#include <hip/hip_runtime.h>
#ifdef __HCC__
#define HAVE_FAST_MAD 1
#endif
__device__ int mad(int a, int b, int c) {
#ifdef HAVE_FAST_MAD
  return __hsail_mad24_s32(a, b, c);
#else
  return a * b + c;
#endif
}
