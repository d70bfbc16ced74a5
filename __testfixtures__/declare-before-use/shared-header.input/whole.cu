#include "twice.cuh"
static __device__ int scale(int x) { return 2 * x; }
__global__ void whole(int* p) { *p = twice(*p); }
