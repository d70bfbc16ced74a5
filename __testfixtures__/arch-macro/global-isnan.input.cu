#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#include <cmath>
namespace math {
#ifndef __CUDA_ARCH__
using std::isinf;
#else
using ::isinf;
#endif
}
#ifdef __CUDA_ARCH__
#define IS_NAN(x) isnan(x)
#else
#define IS_NAN(x) std::isnan(x)
#endif
#ifdef __CUDA_ARCH__
#define IS_FINITE(x) isfinite(x)
#else
#define IS_FINITE(x) std::isfinite(x)
#endif
#ifdef __CUDA_ARCH__
#define ROUND(x) __float2int_rn(x)
#else
#define ROUND(x) int(rintf(x))
#endif
__global__ void run(float* p) { *p = IS_NAN(*p) + IS_FINITE(*p) + ROUND(*p); }
bool is_bad(float x) { return IS_NAN(x) || math::isinf(x) || !std::isfinite(x); }
#ifndef __CUDACC__
int rounded(float x) { return ROUND(x); }
#endif
