#include <hip/hip_runtime.h>
constexpr __host__ __device__ int log2Of(unsigned x) {
#ifdef __CUDA_ARCH__
  return 31 - __clz(x);
#else
  return 31 - __builtin_clz(x);
#endif
}
int table[log2Of(8)];

struct Shape {
#ifndef __CUDA_ARCH__
  virtual const char* name() const { return "shape"; }
#endif
};
struct Disc : Shape {
  const char* name() const override { return "disc"; }
};

__host__ __device__ inline float rounded(float x) {
#ifdef __CUDA_ARCH__
  return __half2float(__float2half_rn(x));
#else
  return x;
#endif
}

#ifdef __CUDA_ARCH__
#define COUNT(x) __popc(x)
#else
#define COUNT(x) __builtin_popcount(x)
#endif
constexpr __host__ __device__ int bits(unsigned x) { return COUNT(x); }
static_assert(bits(3) == 2, "");

#ifdef __CUDA_ARCH__
#define SCRATCH __shared__
#else
#define SCRATCH
#endif
struct Sum { float value = 0; };
__global__ void clear(float* p) { SCRATCH Sum sum; *p = sum.value; }

__host__ __device__ int jumps(int x) {
  if (x) goto done;
#ifdef __CUDA_ARCH__
  int twice = 2 * x;
  x = twice;
#endif
done:
#ifdef __CUDA_ARCH__
  __shared__ int counts[2] = {};
#endif
  return x;
}

__host__ __device__ void bump(int& n) {
#ifdef __CUDA_ARCH__
  atomicAdd(n, 1);
#endif
}

__host__ __device__ void add(const float* p) {
#ifdef __CUDA_ARCH__
  atomicAdd(p, 1.f);
#endif
}

struct Cell { float value; };
__host__ __device__ void scale(Cell& cell) {
#ifdef __CUDA_ARCH__
  cell->value = 2;
#endif
}

__host__ __device__ void redeclare(int n) { int n2 = n;
#ifdef __CUDA_ARCH__
  int n2 = 1;
#endif
}

__host__ __device__ void give(int n) {
#ifdef __CUDA_ARCH__
  return n;
#endif
}

__host__ __device__ void unfinished(int n) {
#ifdef __CUDA_ARCH__
  n = __popc(n)
#endif
}

struct Counter {
  int count;
  __host__ __device__ void reset() const {
#ifdef __CUDA_ARCH__
    count = 0;
#endif
  }
};
