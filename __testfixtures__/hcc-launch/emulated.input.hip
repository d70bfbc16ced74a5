#ifdef __HIP__
#include <hip/hip_runtime.h>
#define RUN(k, ...) hipLaunchKernelGGL(k, 1, 1, 0, 0, hipLaunchParm{}, __VA_ARGS__)
#else
#define __global__
typedef int hipLaunchParm;
#define RUN(k, ...) k(0, __VA_ARGS__)
#endif
__global__ void fill(hipLaunchParm lp, int* p) { *p = 0; }
int main() { int x = 1; RUN(fill, &x); return x; }
