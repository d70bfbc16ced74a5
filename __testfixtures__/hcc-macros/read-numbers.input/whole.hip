#include <hip/hip_runtime.h>
#ifdef __HCC__
#define WAVE 64
#else
#define WAVE 32
#endif
__device__ void clear(float (&lanes)[32]) {}
__global__ void start() {
  __shared__ float lanes[WAVE];
  clear(lanes);
}
