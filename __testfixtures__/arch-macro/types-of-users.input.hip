#include <hip/hip_runtime.h>
#ifdef __CUDA_ARCH__
#define LOAD(x) __ldg(&(x))
#else
#define LOAD(x) (x)
#endif
template <class T> __host__ __device__ void lower(T* p, T value) {
#ifdef __CUDA_ARCH__
  atomicMin(p, value);
#else
  if (value < *p) *p = value;
#endif
}
typedef ushort4 Pixel;
__global__ void red(const Pixel* in, int* out) { *out = LOAD(*in).x; }
__global__ void least(long long* p) { lower(p, p[1]); }
