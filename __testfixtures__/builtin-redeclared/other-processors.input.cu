static inline unsigned long long __rdtsc() {
#ifdef __aarch64__
  unsigned long long t; asm volatile("mrs %0, cntvct_el0" : "=r"(t)); return t;
#else
  return __builtin_ia32_rdtsc();
#endif
}
unsigned long long now() { return __rdtsc(); }
