#include <hip/hip_runtime.h>
#ifdef __HCC__
__device__ inline float __shfl_xor(float v, int, int) { return v; }
#endif
