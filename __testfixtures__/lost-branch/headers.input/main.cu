#ifdef __NVCC__
#include "lanes.h"
#else
int lanes() { return 32; }
#endif

#ifdef __NVCC__
#include "depth.h"
#else
int depth() { return 2; }
#endif

// Both compilers skip the inner branch, but only one by its version.
#ifdef __NVCC__
#define HAS_TOOLKIT 1
#endif
#if defined(HAS_TOOLKIT) && __CUDACC_VER_MAJOR__ < 11
int streams() { return 1; }
#endif
