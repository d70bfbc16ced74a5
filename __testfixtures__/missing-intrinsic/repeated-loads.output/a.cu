#if defined(__clang__) && defined(__CUDA__)
#include "clangify_loads.h"
#endif
__global__ void exchange(int* flag, float4* wide, char* narrow) {
  flag[1] = __ldcg(flag);
  __syncthreads();
  flag[2] = __ldcg(flag);
  wide[1] = __ldcs(wide);
  __syncthreads();
  wide[2] = __ldcs(wide);
  narrow[1] = __ldcg(narrow);
}
