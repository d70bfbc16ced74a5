#include <hc_math.hpp>
template <class T> __device__ T larger(T a, T b) { return a > b ? a : b; }
__global__ void kernel(float* p, int n) { *p = larger(hc::fast_math::sqrt(n), *p); }
