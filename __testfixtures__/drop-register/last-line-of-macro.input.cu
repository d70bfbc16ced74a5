#define FAST \
  register
__device__ int base = 2;
__global__ void add(int* p) { FAST int i = threadIdx.x; p[i] += base; }
