__host__ __device__ inline short max(short a, short b) {
#ifdef __CUDA_ARCH__
  return __vmaxs2(a, b);
#else
  return a > b ? a : b;
#endif
}
int blocks(int n) { return max(n, 1); }
