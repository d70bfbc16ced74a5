#include "gpu.cuh"
__global__ void k(unsigned* p) { gpu::atomicMax_block(p, p[1]); }
