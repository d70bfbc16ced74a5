#include "config.h"

#define TOOLKIT (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
#if(__CUDACC_VER_MAJOR__<9 || (__CUDACC_VER_MAJOR__==9 && __CUDACC_VER_MINOR__<2)) && !(defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 9020)
#error "9.2 is needed"
#elif TOOLKIT < 1001 && !(defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 10010)
#error "10.1 is needed"
#endif

#if __CUDACC_VER_MAJOR__ == 10 || (defined(__clang__) && defined(__CUDA__) && ((CUDART_VERSION / 1000) == 10))
#elif __CUDACC_VER_MAJOR__ == 11 || __CUDACC_VER_MAJOR__ == 12 || (defined(__clang__) && defined(__CUDA__) && ((CUDART_VERSION / 1000) == 11 || (CUDART_VERSION / 1000) == 12))
#else
#error "untested toolkit"
#endif

#if (defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ >= 11) || (defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11000)
__device__ int total(int x) { return __reduce_add_sync(~0u, x); }
#endif

ON_BOTH int twice(int x) { return 2 * x; }

#ifdef HAVE_GPU
__global__ void spread(int* p) {
#ifdef HAVE_SYNC
  *p = __shfl_sync(~0u, twice(total(*p)), 0);
#else
  *p = __shfl(twice(*p), 0);
#endif
}
#endif

void run(int* p) { spread<<<1, 32>>>(p); }
