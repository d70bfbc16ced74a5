#include <hip/hip_runtime.h>
__global__ void clear(hipLaunchParm lp, float* p) { *p = 0; }
void clear(float* p) { clear<<<1, 1>>>(hipLaunchParm{}, p); }

typedef void Kernel(hipLaunchParm, float*);
__global__ void halve(hipLaunchParm lp, float* p) { *p /= 2; }

#define PARM hipLaunchParm lp,
__global__ void twice(PARM float* p) { *p *= 2; }

__global__ void fill(
#ifndef NO_PARM
    hipLaunchParm lp,
#endif
    float* p) { *p = 1; }

void run(float* p) {
  Kernel* chosen = halve;
  hipLaunchKernelGGL(chosen, 1, 1, 0, 0, hipLaunchParm{}, p);
  hipLaunchKernelGGL(twice, 1, 1, 0, 0, hipLaunchParm{}, p);
  hipLaunchKernelGGL(fill, 1, 1, 0, 0, hipLaunchParm{}, p);
}
