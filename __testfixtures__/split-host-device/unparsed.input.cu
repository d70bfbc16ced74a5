__host__ __device__ inline int odd(int x) {
  loop x times do x = x + 1 end;
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
