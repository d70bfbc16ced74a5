#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
template <class Index> __host__ __device__ int clipped(Index index, int count) {
#ifdef __CUDA_ARCH__
  return min(index, count) % 8;
#else
  return (index < count ? index : count) % 8;
#endif
}
template <class T> __host__ __device__ T clamped(const T& x, T low, T high) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return min(max(x, low), high);
#else
  return x < low ? low : x > high ? high : x;
#endif
}
__global__ void run(unsigned* p, int n) { *p = clipped(*p, n) + clamped(n, 0, 9); }
