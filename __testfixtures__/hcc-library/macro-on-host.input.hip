#include <hip/hip_runtime.h>
#ifdef __HCC__
#include <hc_math.hpp>
#define RSQRT(x) hc::precise_math::rsqrt(x)
#else
#define RSQRT(x) (1 / sqrt(x))
#endif
double reference(double x) { return RSQRT(x); }
