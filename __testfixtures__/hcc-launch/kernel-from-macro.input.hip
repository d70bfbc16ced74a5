#include <hip/hip_runtime.h>
#define FILL(T) __global__ void fill_##T(hipLaunchParm lp, T* p) { *p = 1; }
FILL(int)
FILL(float)
void run(int* p) { hipLaunchKernelGGL(fill_int, dim3(1), dim3(1), 0, 0, 0, p); }
