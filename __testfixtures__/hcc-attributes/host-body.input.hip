#include <hip/hip_runtime.h>

int calls;

int counted(int x) [[hc, cpu]];
int counted(int x) [[hc, cpu]] { return x + ++calls; }

int guarded(int x) [[hc, cpu]] {
#ifndef __HIP_DEVICE_COMPILE__
  ++calls;
#endif
  return x;
}
