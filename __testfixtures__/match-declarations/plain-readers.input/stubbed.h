#ifndef __CUDACC__
#define __device__
#endif
__device__ int one();
int half(int x);
