#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

#ifdef __CUDA_ARCH__
__device__ inline int lane() { return min(threadIdx.x, 31u); }
#endif

__host__ __device__ int who() {
#ifdef __CUDA_ARCH__
  return lane();
#else
  return 0;
#endif
}
