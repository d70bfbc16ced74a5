#if defined(__clang__) && defined(__CUDA__)
#include "clangify_signed_sum.h"
#endif
__global__ void mean(const int* values, float* result) {
#if __CUDA_ARCH__ >= 800
  *result = __reduce_add_sync(~0u, values[threadIdx.x]) / 32.0f;
#endif
}
