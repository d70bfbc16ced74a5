#include <hip/hip_runtime.h>
#include <hip/hip_ext.h>
#define ROOT(x) sqrt(x)

namespace mine {
__device__ float exp(float x) { return ::exp(x); }
}

#if defined(__HIP__) && defined(__HIP_PLATFORM_AMD__)
constexpr int onAmd = 1;
#endif  // __HIP__
#if (defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__))
constexpr int pass = 0;
#elif __HIP_DEVICE_COMPILE__ == 1
constexpr int pass = 1;
#endif
#if defined(__HIP__)
constexpr int ported = 1;
#elif defined(__HCC__)
int ported() [[hc]] { return hc::__wavesize(); }
#endif

__global__ void kernel(float* x, unsigned* n) {
  *x = ROOT(*x) + mine::exp(*x) + __expf(*x) + floorf(*x) + rsqrtf(*x);
  atomicAdd(n, 1);
  atomicMax(n, __popcll(__ballot(*n)));
  *n = __shfl_xor(*n, 1) + onAmd + pass + ported;
}
float onHost(float x) { return expf(x); }
