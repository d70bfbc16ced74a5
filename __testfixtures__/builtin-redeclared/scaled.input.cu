static inline unsigned long long __rdtsc() {
  unsigned lo, hi; asm volatile("rdtsc" : "=a"(lo), "=d"(hi));
  return ((unsigned long long)hi << 32 | lo) / 1000;
}
unsigned long long now() { return __rdtsc(); }
