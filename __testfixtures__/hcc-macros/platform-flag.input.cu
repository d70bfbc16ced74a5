#define ON_NVIDIA __HIP_PLATFORM_NVCC__
#ifdef __HIP_PLATFORM_NVCC__
#define WARP 32
#else
#define WARP 64
#endif
__global__ void width(int* p) { *p = WARP + ON_NVIDIA; }
