extern unsigned long long offset;
static inline unsigned long long __rdtsc() {
  unsigned lo, hi; asm volatile("rdtsc" : "=a"(lo), "=d"(hi));
  return ((unsigned long long)hi << 32 | lo) + offset;
}
unsigned long long now() { return __rdtsc(); }
