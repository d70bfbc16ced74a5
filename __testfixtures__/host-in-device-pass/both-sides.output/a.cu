#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_callers.h"
#endif
#ifdef __CUDA_ARCH__
#define SWAP(x) __byte_perm(x, 0, 0x123)
#define COUNT(x) __popc(x) + __popcll(x) + __clz(x) + __ffs(x)
#else
#define SWAP(x) __builtin_bswap32(x)
#define COUNT(x) __builtin_popcount(x)
#endif

unsigned key(unsigned word) { return SWAP(word) + COUNT(word); }
__host__ __device__ unsigned mix(unsigned word, int n) { return SWAP(word) + COUNT(word) + COUNT(n); }
__global__ void run(unsigned* p) { *p = mix(SWAP(*p), COUNT(*p)); }
