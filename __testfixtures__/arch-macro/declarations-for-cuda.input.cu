#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDA_ARCH__
#define GRID_CONSTANT __grid_constant__
#else
#define GRID_CONSTANT
#endif
#ifdef __CUDA_ARCH__
#define ALIGNED(n) __builtin_align__(n)
#else
#define ALIGNED(n) alignas(n)
#endif
struct ALIGNED(16) Sizes { int count; };
__host__ __device__ inline int width() {
#ifdef __CUDA_ARCH__
  __shared__ dim3 tile;
  return tile.x;
#else
  return 1;
#endif
}
__global__ void run(const GRID_CONSTANT Sizes sizes, int* p) { *p = sizes.count + width(); }
