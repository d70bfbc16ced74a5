#include <hip/hip_runtime.h>
#ifdef __HCC__
#define BITS __popc
#else
#define BITS __builtin_popcount
#endif
__device__ int lanes(unsigned x) { return BITS(x); }
