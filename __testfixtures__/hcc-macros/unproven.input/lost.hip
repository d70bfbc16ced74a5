#include <hip/hip_runtime.h>
#ifndef __HCC_ACCELERATOR__
inline int setting() { return 1; }
#endif
int host() { return setting(); }
