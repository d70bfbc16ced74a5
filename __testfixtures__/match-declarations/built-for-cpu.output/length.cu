#include "vec.h"
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
CLANGIFY_HOST_DEVICE float Vec::length() const { return 1; }
