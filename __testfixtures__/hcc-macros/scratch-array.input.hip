#include <hip/hip_runtime.h>
#ifdef __HCC__
#define WAVE 64
#else
#define WAVE 32
#endif
__global__ void sum(float* p) {
  __shared__ float partial[256 / WAVE];
  partial[threadIdx.x / WAVE] = *p;
  *p = partial[0];
}
