#include <hip/hip_runtime.h>
template <class T> __device__ T larger(T a, T b) { return a > b ? a : b; }
__global__ void kernel(float* p, int n) { *p = larger(sqrtf(n), *p); }
