#include <type_traits>
__host__ __device__ inline auto fast(float x) {
#ifdef __CUDA_ARCH__
  return __expf(x);
#else
  return __builtin_exp(x);
#endif
}
using acc_t = decltype(fast(0.f));
__global__ void k(float* p) { acc_t a = fast(*p); *p = a / 3 + sizeof(a); }
