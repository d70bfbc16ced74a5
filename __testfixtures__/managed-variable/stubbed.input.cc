#ifndef __CUDACC__
#define __global__
#define __managed__
#endif
__managed__ int total;
__global__ void count() { total++; }
