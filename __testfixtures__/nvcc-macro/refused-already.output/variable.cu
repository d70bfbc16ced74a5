#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#define TABLE __constant__
__device__ int lane() { return threadIdx.x % 32; }
#else
#define TABLE
#endif

TABLE int weights[4];
__global__ void weigh(int* p) { *p = weights[*p]; }
