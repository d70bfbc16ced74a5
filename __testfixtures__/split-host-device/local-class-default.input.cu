__host__ __device__ inline int lane() {
#ifdef __CUDA_ARCH__
  return threadIdx.x;
#else
  return 0;
#endif
}
__host__ __device__ inline int twice() { struct L { int id = lane(); }; L l; return 2 * l.id; }
__global__ void k(int* p) { *p = twice(); }
int h() { return twice(); }
