#include <hip/hip_runtime.h>

#ifdef __CUDA_ARCH__
#define ON_GPU
#endif
#ifdef ON_GPU
#define FAST_PATH
#endif
__host__ __device__ unsigned lanes() {
#ifdef FAST_PATH
  return __activemask();
#else
  return 1;
#endif
}

#ifdef __CUDA_ARCH__
#define HAS_POPC 1
#endif
int bits(unsigned x) {
#if HAS_POPC
  return __popc(x);
#else
  return __builtin_popcount(x);
#endif
}

#ifdef __CUDA_ARCH__
#define IS_DEVICE true
#else
#define IS_DEVICE false
#endif
template <class T> __host__ __device__ T neighbour(T x) {
  if constexpr (IS_DEVICE) return __shfl_xor_sync(~0u, x, 1);
  else return x;
}
