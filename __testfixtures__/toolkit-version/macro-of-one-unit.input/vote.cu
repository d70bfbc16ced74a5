#include "warp.cuh"
__global__ void vote(int* p) { *p = BALLOT(*p); }
