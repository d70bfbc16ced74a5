#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#define HD __host__ __device__
__device__ int lane() { return threadIdx.x % 32; }
#else
#define HD
#endif

HD int twice(int x) { return 2 * x; }
__global__ void step(int* p) { *p = twice(*p); }
