#include <hip/hip_runtime.h>
struct Cell { int x, y; };
__host__ __device__ Cell where(unsigned i) {
#if __HCC_ACCELERATOR__
  return {i, i};
#else
  return {0, 0};
#endif
}
