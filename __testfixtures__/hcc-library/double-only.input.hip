#include <hip/hip_runtime.h>
#include <hc_math.hpp>
__device__ float narrow(const float* p, int i) { return hc::precise_math::rsqrt(p[i + 1] * 2 + 1e-3f); }
__device__ double wide(float x) { return hc::precise_math::exp10(x * 0.5); }
