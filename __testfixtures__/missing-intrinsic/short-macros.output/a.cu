#include "sizes.h"
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_intrinsics.h"
#endif
__global__ void k(float* p) { __stcs(p, 1.0f * T * w); }
