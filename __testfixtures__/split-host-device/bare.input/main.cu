#include "bits.h"

struct Total { int sum; __host__ __device__ void add(int x); };

__host__ __device__ void Total::add(int x) {
#ifdef __CUDA_ARCH__
  atomicAdd(&sum, x);
#else
  sum += x;
#endif
}  // add

static __host__ __device__ int lanes() {
#ifdef __CUDA_ARCH__
  return warpSize;
#else
  return 1;
#endif
}

__global__ void kernel(Total* total) { total->add(parity(lanes())); }
void on_host(Total* total) { total->add(parity(lanes())); }
