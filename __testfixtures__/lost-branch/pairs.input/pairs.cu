#if __CUDACC_VER_MAJOR__ >= 11
#define SLOTS 4
#else
#define SLOTS 2
#endif
#if __CUDACC_VER_MAJOR__ >= 11
#define ALIGN_WORKAROUND 4
#else
#define ALIGN_WORKAROUND 2
#endif
int rows() { return SLOTS / ALIGN_WORKAROUND; }

#ifdef __NVCC__
#define MAKER "nvcc"
#define FIRST 1
#else
#define MAKER "other"
#define FIRST 0
#endif
int first() { return FIRST; }

#include "packed.cuh"
