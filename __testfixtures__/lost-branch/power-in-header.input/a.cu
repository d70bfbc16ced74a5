#if __CUDACC_VER_MAJOR__ >= 11
#include "fast.cuh"
#else
__device__ float power(float x, int n) { return powf(x, n); }
#endif
