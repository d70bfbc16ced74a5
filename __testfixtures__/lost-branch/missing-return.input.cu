#if __CUDACC_VER_MAJOR__ >= 11
__device__ int& add(int& sum) { atomicAdd(&sum, 1); }
#else
__device__ int& add(int& sum) { return ++sum; }
#endif
