#include "sum.h"
__global__ void add(float* p) {
  DYNAMIC __shared__ Sum parts[];
  __shared__ VECTOR_READY Sum total;
  total.value = parts[0].value + WIDTH;
  __syncthreads();
  *p = total.value;
}
