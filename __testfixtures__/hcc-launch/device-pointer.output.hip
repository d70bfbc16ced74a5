#include <hip/hip_runtime.h>
typedef void (*Step)(hipLaunchParm, int*);
__device__ void step(hipLaunchParm lp, int* p) { *p = 1; }
__global__ void k(int* p) { hipLaunchParm lp{}; Step s = step; s(lp, p); }
void run(int* p) { hipLaunchKernelGGL(k, 1, 1, 0, 0, p); }
