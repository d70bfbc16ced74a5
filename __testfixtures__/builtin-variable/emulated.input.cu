#ifndef __CUDACC__
struct Index { unsigned x, y, z; };
static Index threadIdx;
#define __global__
#endif
__global__ void k(int* p) { auto t = threadIdx; p[t.x] = 1; }
