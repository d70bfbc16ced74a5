#include <hc.hpp>
#include <hip/hip_hcc.h>
#ifdef __HIP_PLATFORM_HCC__
#include <hc_math.hpp>
#endif
#define ROOT(x) hc::precise_math::sqrt(x)
using namespace hc;
namespace fm = hc::fast_math;

namespace mine {
float exp(float x) [[hc]] { return hc::precise_math::exp(x); }
}

#if defined(__HCC__) && defined(__HIP_PLATFORM_HCC__)
constexpr int onAmd = 1;
#endif  // __HCC__
#ifdef __HCC_CPU__
constexpr int pass = 0;
#elif __KALMAR_ACCELERATOR__ == 1
constexpr int pass = 1;
#endif
#if defined(__HIP__)
constexpr int ported = 1;
#elif defined(__HCC__)
int ported() [[hc]] { return hc::__wavesize(); }
#endif

__global__ void kernel(float* x, unsigned* n) {
  *x = ROOT(*x) + mine::exp(*x) + fm::expf(*x) + fast_math::floor(*x) + ::hc::precise_math::rsqrtf(*x);
  hc::atomic_fetch_inc(n);
  atomic_fetch_max(n, hc::__popcount_u32_b64(hc::__ballot(*n)));
  *n = hc::__shfl_xor(*n, 1) + onAmd + pass + ported;
}
float onHost(float x) { return hc::fast_math::expf(x); }
