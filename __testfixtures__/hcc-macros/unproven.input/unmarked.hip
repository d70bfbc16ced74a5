#include <hip/hip_runtime.h>
#if __HCC_ACCELERATOR__
inline int bits(unsigned x) { return __popc(x); }
#else
inline int bits(unsigned x) { return __builtin_popcount(x); }
#endif
int host() { return bits(7); }
