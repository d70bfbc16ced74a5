#if LEVEL > 2
struct Range { unsigned long long low, high; };
#else
struct Range { unsigned low, high; };
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
int blocks(long n) {
  struct Whole {
    static Range of(long n) { return {0, n}; }
  };
  return Whole::of(n).high >> 20;
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

dim3 grid(int n) {
  struct dim3 one;
  if (n > 1) {
    return {static_cast<unsigned int>(n), 1, 1};
  }
  return one;
}
