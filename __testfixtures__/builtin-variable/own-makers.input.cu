namespace grid {
#ifdef _OPENMP
using dim3 = int3;
__device__ inline uint3 make_uint3(unsigned x, unsigned y, unsigned z) { return {z, y, x}; }
#endif
__global__ void mark(int* p) {
  auto thread = threadIdx;
  auto size = blockDim;
  p[thread.x] = size.x;
}
}
