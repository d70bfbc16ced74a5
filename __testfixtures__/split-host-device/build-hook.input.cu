#ifndef TRACE
#define TRACE(x)
#endif
__host__ __device__ inline int count_bits(unsigned word) {
  TRACE(word);
#ifdef __CUDA_ARCH__
  return __popc(word);
#else
  return __builtin_popcount(word);
#endif
}
