static inline unsigned long long __rdtsc() {
  unsigned lo, hi; asm volatile("rdtsc" : "=a"(lo), "=d"(hi)); return lo;
}
unsigned long long now() { return __rdtsc(); }
