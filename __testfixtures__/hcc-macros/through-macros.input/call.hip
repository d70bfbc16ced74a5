#include <hip/hip_runtime.h>
#ifdef __HCC__
#define BITS(x) __popc(x)
#else
#define BITS __builtin_popcount
#endif
int count(unsigned x) { return BITS(x); }
