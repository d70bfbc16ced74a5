#include <hip/hip_runtime.h>
__global__ void set(hipLaunchParm, int* p) { *p = 1; }
__global__ void clear(hipLaunchParm, int* p) { *p = 0; }
void run(int* p, bool isOn) {
  void (*chosen)(hipLaunchParm, int*) = isOn ? set : clear;
  hipLaunchKernelGGL(chosen, 1, 1, 0, 0, 0, p);
  chosen<<<1, 1>>>(hipLaunchParm{}, p);
}
