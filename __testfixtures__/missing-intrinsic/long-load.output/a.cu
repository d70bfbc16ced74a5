#if defined(__clang__) && defined(__CUDA__)
#include "clangify_loads.h"
#endif
__global__ void exchange(long* flag) {
  flag[1] = __ldcg(flag);
  __syncthreads();
  flag[2] = __ldcg(flag);
}
