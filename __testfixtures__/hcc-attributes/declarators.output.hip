#include <hip/hip_runtime.h>
int first(int) __device__, onHost(int), last(int) __device__;
__global__ void kernel(int* p) { *p = first(1) + last(2); }
int run() { return onHost(3); }
__device__ int first(int x) { return x; }
__device__ int last(int x) { return x; }
