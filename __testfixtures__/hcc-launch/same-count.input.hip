#include <hip/hip_runtime.h>
namespace v1 { __global__ void fill(hipLaunchParm lp, int* p) { *p = 1; } }
namespace v2 { __global__ void fill(int* p, int n) { *p = n; } }
void run(int* p) { v1::fill<<<1, 1>>>(0, p); v2::fill<<<1, 1>>>(p, 2); }
