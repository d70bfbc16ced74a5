#include <hip/hip_runtime.h>
#ifdef __HCC__
__device__ int shift(int x) { return __builtin_amdgcn_wave_rshift_1(x); }
#endif
