#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#define NVCC_VERSION (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
#if __CUDACC_VER_MAJOR__ >= 11
#define HAS_ASYNC 1
#endif
#if defined(__NVCC__) && NVCC_VERSION < 1100
#error "CUDA 11 is needed"
#endif
#if defined(__NVCC__) && __GNUC__ < 5
#error "gcc 5 is needed"
#endif
#if defined(__NVCC__) && !defined(HAS_ASYNC)
static_assert(sizeof(int) == 0, "no asynchronous copies");
#endif
#if defined(__NVCC__) || __GNUC__ >= 9
#define STEP 2
#endif
BOTH int step() { return STEP; }
__global__ void run(int* p) { *p = step(); }
