#ifndef __CUDACC__
#define __device__
#endif
__device__ bool isAligned(float* p) { return ((unsigned)p & 15) == 0; }
