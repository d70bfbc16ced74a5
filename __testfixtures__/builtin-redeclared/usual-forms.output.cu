#include <stdint.h>
#include <time.h>
typedef uint64_t ticks;
#if !defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))
static __inline__ ticks __rdtsc(void) {
#if defined(__x86_64__)
  uint32_t lo, hi;
  __asm__ __volatile__("rdtsc" : "=a"(lo), "=d"(hi));
  return static_cast<ticks>(lo) + (uint64_t(hi) << 32);
#else
  timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1000000000ull + t.tv_nsec;
#endif
}
#endif
unsigned long long now() { return __rdtsc(); }
