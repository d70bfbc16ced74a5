#if !defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))
static inline unsigned long long __rdtsc() {
#ifdef __aarch64__
  unsigned long long t; asm volatile("mrs %0, cntvct_el0" : "=r"(t)); return t;
#else
  return __builtin_ia32_rdtsc();
#endif
}
#endif
unsigned long long now() { return __rdtsc(); }
