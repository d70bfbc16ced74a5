#include <hip/hip_runtime.h>
#if defined(__HCC__) && __hcc_major__ >= 1
constexpr int kWave = 64;
#endif
int lanes() {
#ifdef __HCC__
  return kWave;
#else
  return 32;
#endif
}
