#ifdef __NVCC__
#define HAVE_GPU
#endif
#ifdef HAVE_GPU
__global__ void fill(int* p) { auto thread = threadIdx; p[thread.x] = 1; }
void run(int* p) { fill<<<1, 1>>>(p); }
#else
void run(int* p) { *p = 1; }
#endif
