#include <hip/hip_runtime.h>
#define logf(...) printf(__VA_ARGS__)
#ifdef WITH_HC
template <class T> __device__ T either(T x) { return hc::precise_math::rsqrt(x); }
__device__ float seized(float x) { return hc::fast_math::log(x); }
__device__ float cast(double x) { return hc::precise_math::rsqrt((float)x); }
#endif
