#include <hip/hip_runtime.h>
__host__ __device__ int first(int x) {
#ifdef __HCC__
  x = __shfl(x, 0);
#endif
  return x;
}
