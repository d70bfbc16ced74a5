#if defined(__CUDA_ARCH__) && defined(OTHER)
#include <cuda_fp16.h>
#endif
template <class T> __device__ T sum(T x) {
#if __CUDA_ARCH__ >= 800
#ifdef OTHER
  x += __half2int_rn(__float2half(1));
#endif
  return x;
#elif defined(OTHER)
  return x;
#else
  static_assert(sizeof(T) == 0, "needs sm_80");
#endif
}
__global__ void run(int* p) { *p = sum(*p); }
