#ifdef __CUDACC__
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#else
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDA_ARCH__
#define SYNC() cg::this_thread_block().sync()
#else
#define SYNC()
#endif
__global__ void k(float* p) { SYNC(); *p = 1; }
