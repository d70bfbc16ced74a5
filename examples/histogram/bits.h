#pragma once

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

HOST_DEVICE inline int count_bits(unsigned word) {
#ifdef __CUDA_ARCH__
  return __popc(word);  // one instruction
#else
  return __builtin_popcount(word);
#endif
}

struct Histogram {
  unsigned* bins;
  HOST_DEVICE unsigned& bin_for(unsigned word) const;
};
