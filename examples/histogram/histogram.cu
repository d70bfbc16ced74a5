#include <cstdio>
#include "bits.h"

unsigned& Histogram::bin_for(unsigned word) const { return bins[count_bits(word)]; }

template <class Body>
__global__ void for_each(unsigned count, Body body) {
  register unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) body(index);
}

int main() {
  Histogram histogram;
  if (cudaMallocManaged(&histogram.bins, 33 * sizeof(unsigned)) != cudaSuccess) return 1;
  cudaMemset(histogram.bins, 0, 33 * sizeof(unsigned));
  for_each << <4, 256>> >(1024, [=] __device__ (unsigned word) { atomicAdd(&histogram.bin_for(word), 1); });
  cudaDeviceSynchronize();
  for (int bits = 0; bits <= 10; ++bits) std::printf("%2d bits: %u\n", bits, histogram.bins[bits]);
}
