#if defined(__clang__) && defined(__CUDA__)
#include "clangify_unsigned_atomics.h"
#endif
#define IN_BLOCK(name) name##_block
__global__ void k(unsigned* p) { IN_BLOCK(atomicMax)(p, p[1]); }
