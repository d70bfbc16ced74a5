#include <hip/hip_runtime.h>
#ifdef __HCC__
#define BITS __popc
#else
#define BITS __builtin_popcount
#endif
#define PARITY(x) (BITS(x) & 1)
int parity(unsigned x) { return PARITY(x); }
