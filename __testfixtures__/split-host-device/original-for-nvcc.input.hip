#include <hip/hip_runtime.h>

__host__ __device__ inline int lanes() {
#ifdef __CUDA_ARCH__
  return 32;
#else
  return 1;
#endif
}
