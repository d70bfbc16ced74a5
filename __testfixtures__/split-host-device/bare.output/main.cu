#include "bits.h"

struct Total { int sum; __host__ void add(int x);
__device__ void add(int x);
};

__host__ void Total::add(int x) {
  sum += x;
}  // add

__device__ void Total::add(int x) {
  atomicAdd(&sum, x);
}

__attribute__((unused)) static __host__ int lanes() {
  return 1;
}

__attribute__((unused)) static __device__ int lanes() {
  return warpSize;
}

__global__ void kernel(Total* total) { total->add(parity(lanes())); }
void on_host(Total* total) { total->add(parity(lanes())); }
