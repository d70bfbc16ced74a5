#include "warp.cuh"
__global__ void copy(int* p) { p[0] = p[1]; }
