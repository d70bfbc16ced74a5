#include <hip/hip_runtime.h>
__device__ unsigned lane() {
#ifdef __HCC__
  return __activelaneid_u32();
#else
  return threadIdx.x % 64;
#endif
}
__global__ void k(int* p) { *p = lane(); }
