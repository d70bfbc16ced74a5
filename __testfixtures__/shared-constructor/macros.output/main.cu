#include "sum.h"
__global__ void add(float* p) {
  DYNAMIC __shared__ Sum parts[];
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Sum total_type2;
  VECTOR_READY __attribute__((aligned(__alignof__(total_type2)))) __shared__ unsigned char total_bytes[sizeof(total_type2)];
  total_type2& total = reinterpret_cast<total_type2&>(total_bytes);
#else
  __shared__ VECTOR_READY Sum total;
#endif
  total.value = parts[0].value + WIDTH;
  __syncthreads();
  *p = total.value;
}
