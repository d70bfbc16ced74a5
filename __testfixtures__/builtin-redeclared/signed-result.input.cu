static inline long long __rdtsc() {
  unsigned lo, hi; asm volatile("rdtsc" : "=a"(lo), "=d"(hi));
  return (long long)hi << 32 | lo;
}
unsigned long long now() { return __rdtsc(); }
