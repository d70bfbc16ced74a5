#if __CUDACC_VER_MAJOR__ >= 11
__device__ float power(float x, int n) { return pow(x, n); }
#else
__device__ float power(float x, int n) { return powf(x, n); }
#endif
