#if defined(__clang__) && defined(__CUDA__)
#include "clangify_intrinsics.h"
#endif
__global__ void poison(double* p, float* q) {
  *p = nan("");
  *q = nanf("");
}
