#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
__device__ int votes(const bool* all) {
#ifdef __CUDA_ARCH__
  return __popc(__ballot(all[threadIdx.x % 32]));
#else
  int count = 0;
  for (int lane = 0; lane < 32; lane++) count += all[lane];
  return count;
#endif
}
