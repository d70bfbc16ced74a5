static inline unsigned long long __rdtsc() {
  unsigned lo, hi;
  asm volatile("rdtsc" : "=d"(lo), "=a"(hi));
  return (unsigned long long)hi << 32 | lo;
}
unsigned long long seed() { return __rdtsc(); }
