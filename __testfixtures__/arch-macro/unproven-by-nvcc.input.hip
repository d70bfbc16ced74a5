#include <hip/hip_runtime.h>
struct Fixed { int raw; };
__host__ __device__ inline Fixed slowRoot(Fixed x) { return x; }
template <class T> __host__ __device__ T root(T x) {
#ifdef __CUDA_ARCH__
  return sqrt(x);
#else
  return slowRoot(x);
#endif
}
__device__ inline float fast(float x) { return x; }
__device__ inline double fast(double x) { return x; }
#ifdef __CUDA_ARCH__
#define FAST(x) fast(x)
#else
#define FAST(x) (x)
#endif
#ifdef __CUDA_ARCH__
#define COUNT(x) __popc(x)
#else
#define COUNT(x) __builtin_popcount(x)
#endif
__global__ void all(Fixed* p, long* q, unsigned* r) {
  *p = root(*p);
  *q = FAST(*q);
  *r = COUNT(r[threadIdx.x]);
}

__device__ int sum(int a, int b) { return a + b; }
__host__ __device__ int stale(Fixed value, unsigned mask) {
#ifdef __CUDA_ARCH__
  mask = __popc(bits);
#endif
#ifdef __CUDA_ARCH__
  mask += sum(1);
#endif
#ifdef __CUDA_ARCH__
  mask += value.scaled;
#endif
#ifdef __CUDA_ARCH__
  mask += sum(value.raw, INT_MAX);
#endif
  return mask;
}

typedef short Count;
__host__ __device__ void bump(Count* counts, int* total, size_t at) {
#ifdef __CUDA_ARCH__
  atomicAdd(counts + at, Count(1));
#endif
#ifdef __CUDA_ARCH__
  atomicAdd(total + at, 1);
#endif
}
