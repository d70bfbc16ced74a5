#if defined(__clang__) && defined(__CUDA__)
#include "clangify_intrinsics.h"
#endif
__global__ void swap_bytes(unsigned* words) { words[0] = __nv_bswap32(words[1]); }
