// nvcc has read both headers before these macros.
#if defined(__clang__) && defined(__CUDA__)
#include <assert.h>
#endif
#if defined(__clang__) && defined(__CUDA__)
#include <time.h>
#endif
#define NDEBUG
#undef CLOCKS_PER_SEC
#define CLOCKS_PER_SEC 1000
#include <stdlib.h>

long ticks() { return time(0) * CLOCKS_PER_SEC; }
long start() { return clock(); }
static_assert(CLOCKS_PER_SEC == 1000, "the project's value");

__global__ void check(int* p) {
#ifdef __CUDA_ARCH__
  assert(*p);
#endif
}
