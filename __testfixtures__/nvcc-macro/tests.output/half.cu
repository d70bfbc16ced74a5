#if __CUDACC_VER_MAJOR__ >= 11 || (defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11000)
#include <cuda_bf16.h>
#endif
#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__)) || defined(__HIPCC__)
#define ON_GPU __device__
#else
#define ON_GPU
#endif
ON_GPU void copy(__nv_bfloat16* p) { p[0] = p[1]; }
__global__ void shift(__nv_bfloat16* p) { copy(p); }
