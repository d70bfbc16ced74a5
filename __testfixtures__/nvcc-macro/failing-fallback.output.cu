#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#define BLOCK 256
__global__ void fill(int* p) { p[threadIdx.x] = 1; }
void run(int* p) { fill<<<1, BLOCK>>>(p); }
#else
void run(int* p) { *p = 1; }
#endif
int blocks(int n) { return n / BLOCK; }
