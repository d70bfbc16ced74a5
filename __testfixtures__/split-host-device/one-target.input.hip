#include <hip/hip_runtime.h>

#ifdef __gfx906__
#define HAS_DOT
#define LANES 64
#endif

__host__ __device__ inline int dot(int a, int b) {
#ifdef __HIP_DEVICE_COMPILE__
#ifdef HAS_DOT
  int sum = __builtin_amdgcn_sdot4(a, b, 0, false);
#endif
  return sum;
#else
  return a * b;
#endif
}

__host__ __device__ inline int lanes() {
#ifdef __HIP_DEVICE_COMPILE__
  return LANES;
#else
  return __builtin_cpu_supports("avx2") ? 8 : 4;
#endif
}

__global__ void kernel(int* p) { *p = dot(*p, lanes()); }
