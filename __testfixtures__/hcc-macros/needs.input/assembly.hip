#include <hip/hip_runtime.h>
__host__ __device__ float twice(float x) {
#ifdef __HCC__
  asm("v_add_f32 %0, %0, %0" : "+v"(x));
#endif
  return x;
}
