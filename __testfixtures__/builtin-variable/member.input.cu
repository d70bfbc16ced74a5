__device__ int f(uint3) { return 1; }
__device__ int f(dim3) { return 2; }
struct Tile { dim3 blockIdx;
  __device__ int g() { return f(threadIdx) * 10 + f(blockIdx); } };
__global__ void k(int* p, Tile t) { *p = t.g(); }
