#include <hip/hip_runtime.h>
__global__ void fill_int(hipLaunchParm lp, int* p) { *p = 1; }
#define RUN(T, p) fill_##T<<<1, 1>>>(0, p)
void run(int* p) { RUN(int, p); }
