namespace shown {
#ifdef __CUDA_ARCH__
inline __device__ int lowest(int* p, int x) { return atomicMin(p, x); }

inline __device__ float lowest(float* p, float x) {
#pragma unroll
  for (int i = 0; i < 2; i++) lowest((int*)p + i, __float_as_int(x));
  return *p;
}
#endif
template <class T> __global__ void shrink(T* p) { lowest(p, p[1]); }
}
void run(float* p) { shown::shrink<<<1, 1>>>(p); }

namespace bits {
#ifndef __CUDA_ARCH__
inline int __float_as_int(float x) { return (const int&)x; }
#endif
__device__ int encode(float x) { return __float_as_int(x); }
__host__ __device__ int sign(float x) { return __float_as_int(x) < 0; }
}
