#include <hip/hip_runtime.h>

int calls;

int counted(int x) [[hc, cpu]] {
#if __HCC_ACCELERATOR__
  x += hc::__activelaneid_u32() + hc::index<1>(x)[0];
#else
  ++calls;
#endif
  return x;
}

int profiled(int x) [[hc, cpu]] {
#ifdef PROFILE
  ++calls;
#endif
  return x;
}

unsigned ticks() [[hc, cpu]] {
  unsigned low;
  asm volatile("rdtsc" : "=a"(low) : : "edx");
  return low;
}
