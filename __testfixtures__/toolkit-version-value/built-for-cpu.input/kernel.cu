#ifndef __CUDACC__
#define __global__
#define __CUDACC_VER_MAJOR__ 0
#endif
__global__ void k(int* p) { *p = __CUDACC_VER_MAJOR__; }
