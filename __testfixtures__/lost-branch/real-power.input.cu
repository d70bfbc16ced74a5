#if __CUDACC_VER_MAJOR__ >= 11
__device__ float power(float x, float y, int n) { return pow(x, y) + pow(x, 1.0 * n); }
#else
__device__ float power(float x, float y, int n) { return powf(x, y) + powf(x, n); }
#endif
