#if __CUDACC_VER_MAJOR__ < 9 ? 1 : 0
#error Shuffles need a mask
#endif
__global__ void spread(int* p) { p[threadIdx.x] = __shfl_sync(~0u, p[threadIdx.x], 2); }
