#include <hip/hip_runtime.h>
__device__ float narrow(const float* p, int i) { return rsqrtf(p[i + 1] * 2 + 1e-3f); }
__device__ double wide(float x) { return exp10(x * 0.5); }
