#ifdef __NVCC__
#define ON_GPU __device__
__device__ int lane() { return threadIdx.x % 32; }
#else
#define ON_GPU
#endif

ON_GPU void wait() { __syncthreads(); }
