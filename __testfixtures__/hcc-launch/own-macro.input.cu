#ifdef __NVCC__
typedef int hipLaunchParm;
#define hipLaunchKernel(kernel, grid, block, bytes, stream, ...) kernel<<<grid, block, bytes, stream>>>(hipLaunchParm{}, __VA_ARGS__)
#else
#include <hip/hip_runtime.h>
#endif
__global__ void clear(hipLaunchParm lp, int* p) { *p = 0; }
void run(int* p) { hipLaunchKernel(clear, dim3(1), dim3(1), 0, 0, p); }
