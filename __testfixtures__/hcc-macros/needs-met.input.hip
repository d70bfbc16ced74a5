#include <hip/hip_runtime.h>
#ifndef __HCC_ACCELERATOR__
#include <iostream>
#endif
#ifdef __HCC__
template <class T> __device__ T twice(T x, float2 scale) {
  typedef T Value;
  Value result = x * scale.x;
  uint64_t mask = 1;
  return result * mask;
}
#else
using namespace std;
#endif
__host__ __device__ int first(int x) {
#ifdef __HCC_ACCELERATOR__
  x = __shfl(x, 0);
#else
  std::cout << x;
#endif
  return x;
}
#if defined(__HCC__) || defined(__HIPCC__)
#include <vector>
#endif
std::vector<int> sizes;
