#ifndef __CUDACC__
#define __device__
#define __global__
#endif
__device__ double exponent(double x) { return __builtin_logb(x); }
__global__ void run(double* p) { *p = exponent(*p); }
