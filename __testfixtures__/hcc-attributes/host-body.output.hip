#include <hip/hip_runtime.h>

int calls;

int counted(int x) [[hc, cpu]];
int counted(int x) [[hc, cpu]] { return x + ++calls; }

__host__ __device__ int guarded(int x) {
#ifndef __HIP_DEVICE_COMPILE__
  ++calls;
#endif
  return x;
}
