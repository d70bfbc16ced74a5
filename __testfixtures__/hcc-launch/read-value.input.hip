#include <hip/hip_runtime.h>
__global__ void store(hipLaunchParm value, int* p) { *p = value; }
void run(int* p) { store<<<1, 1>>>(5, p); }
