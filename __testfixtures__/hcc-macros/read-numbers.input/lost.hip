#include <hip/hip_runtime.h>
#ifdef __HCC__
#define WAVE 64
#else
#define WAVE 32
#endif
#define HALF (WAVE / 2)
#if HALF == 16
__device__ int half16() { return 1; }
#endif
__global__ void k(int* p) { *p = half16(); }
