#include "clangify_intrinsics.h"
__global__ void poison(double* p, float* q) {
  *p = nan("");
  *q = nanf("");
}
