#include "twice.cuh"
__device__ float scale(float x) { return 3 * x; }
__global__ void real(int* p) { *p = scale(*p); }
