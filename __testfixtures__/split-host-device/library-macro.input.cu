#include <nv/target>
#include <stdlib.h>
__host__ __device__ int jitter(int x) {
  NV_IF_TARGET(NV_IS_DEVICE, (x += threadIdx.x;), (x += rand();))
#ifdef __CUDA_ARCH__
  x = __popc(x);
#endif
  return x;
}
