#include <hip/hip_runtime.h>
#ifdef __HCC__
#define LP hipLaunchParm lp,
#else
#define LP
#endif
__global__ void clear(LP int* p, int n) { *p = n; }
void run(int* p) {
#ifdef __HCC__
  hipLaunchKernel(clear, dim3(1), dim3(64), 0, 0, p, 1);
#else
  clear<<<1, 64>>>(p, 1);
#endif
}
