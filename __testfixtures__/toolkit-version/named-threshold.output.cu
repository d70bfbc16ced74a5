#define OLDEST 11
#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ < OLDEST
#define STEP 1
#else
#define STEP 2
#endif
#if __CUDACC_VER_MAJOR__ >= 9 || (defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 9000)
#define DOWN(x) __shfl_down_sync(~0u, x, STEP)
#else
#define DOWN(x) __shfl_down(x, STEP)
#endif
static_assert(STEP == 2, "");
__global__ void run(int* p) { *p = DOWN(*p); }
