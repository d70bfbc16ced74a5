static inline unsigned long long __rdtsc() {
#ifdef FIXED_CLOCK
  return 7;
#else
  unsigned lo, hi; asm volatile("rdtsc" : "=a"(lo), "=d"(hi)); return lo | (unsigned long long)hi << 32;
#endif
}
unsigned long long now() { return __rdtsc(); }
