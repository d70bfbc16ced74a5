#include <hip/hip_runtime.h>
#define PARM hipLaunchParm lp,
#define ARGUMENTS hipLaunchParm lp, int* p
typedef hipLaunchParm Parm;
__global__ void clear(PARM int* p, int n) { *p = n; }
__global__ void mark(Parm lp, int* p, int n) { *p = n; }
__global__ void fill(hipLaunchParm lp, int* p);
__global__ void fill(ARGUMENTS) { *p = 1; }
__global__ void plain(hipLaunchParm lp, int* p) { *p = 2; }
void run(int* p) {
#ifdef OLD_HIP
  hipLaunchKernel(clear, 1, 1, 0, 0, p, 1);
  hipLaunchKernel(mark, 1, 1, 0, 0, p, 1);
#endif
  hipLaunchKernelGGL(fill, 1, 1, 0, 0, 0, p);
  hipLaunchKernel(plain, 1, 1, 0, 0, p);
}
