#include <hip/hip_runtime.h>
#if defined(__HCC__)
#define BLOCK 1024
#elif defined(__HIPCC__)
#define BLOCK 256
#else
#define BLOCK 1
#endif
__global__ void k(int* p) { *p = BLOCK; }
