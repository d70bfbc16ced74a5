// Code that a migration or a flag must mend for clang, and that gives no error as it is.
#include <new>
#include "probe.cuh"

#define IDIOM(NAME) \
  __device__ int NAME##_result(int a, int b, int* scratch); \
  extern "C" __global__ void NAME(Sample* all) { \
    Sample& sample = all[threadIdx.x]; \
    const int a = argument<int>(sample, 0), b = argument<int>(sample, 1); \
    keep(sample.result, NAME##_result(a, b, argument<int*>(sample, 2))); \
  } \
  __device__ int NAME##_result(int a, int b, int* scratch)

IDIOM(unset_argument) {
  int v;
  if (threadIdx.x % 32 == 0) v = a;
  return __shfl_sync(~0u, v, 0) ^ threadIdx.x % 32;
}

__device__ int store_if_odd(int* p, int n) {
  if (n % 2 == 0) return 0;
  *p = n;
}
IDIOM(missing_value) {
  store_if_odd(scratch, a);
  return b;
}

struct Bits {
  int all;
  __device__ Bits& operator^=(int more) { all ^= more; }
};
IDIOM(missing_reference) {
  Bits bits{a};
  bits ^= b;
  return bits.all;
}

IDIOM(pointer_cast) {
  scratch[a & 1] = a;
  ((float*)scratch)[b & 1] = 2;
  return scratch[a & 1];
}

IDIOM(full_heap) {
  char* volatile kept;
  char* block = kept = new char[1ull << 34];
  const bool is_null = block == nullptr;
  delete[] kept;
  return is_null;
}

struct alignas(128) Line {
  int first;
};
IDIOM(aligned_new) {
  Line* volatile line = new Line[1 + (a & 3)];
  line->first = b;
  const int result = line->first ^ (size_t)line % 128;
  delete[] line;
  return result;
}

__device__ float wrapped(float x, float period) { return __builtin_fmodf(x, period); }
IDIOM(inexact_remainder) { return __float_as_int(wrapped(a, 1 + (b & 1023) / 7.0f)); }

IDIOM(wrapping_hash) {
  const int x = threadIdx.x;
  return (x * 1103515245 + 12345) & 0x7fffffff;
}

IDIOM(large_power) { return __float_as_int(powf(0.5f + (a & 255) / 256.0f, float(b & 127))); }

__device__ unsigned add_around(unsigned x, unsigned y) {
  unsigned carry;
  asm("add.cc.u32 %0, %0, %1;" : "+r"(x) : "r"(y));
  asm("addc.u32 %0, 0, 0;" : "=r"(carry));
  return x + carry;
}
IDIOM(two_carries) { return add_around(a, b) * 3 + add_around(~a, ~b); }

__device__ int read_twice(int* p, int between) {
  const int first = __ldcg(p);
  *p = between;
  __threadfence();
  return first ^ __ldcg(p);
}
IDIOM(repeated_load) { return read_twice(scratch, b); }

IDIOM(negative_sum) { return __reduce_add_sync(~0u, a % 100 - b % 100) / 32; }
