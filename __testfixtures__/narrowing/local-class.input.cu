#if LEVEL > 2
struct Range { unsigned long long low, high; };
#else
struct Range { unsigned low, high; };
#endif

int blocks(long n) {
  struct Whole {
    static Range of(long n) { return {0, n}; }
  };
  return Whole::of(n).high >> 20;
}

dim3 grid(int n) {
  struct dim3 one;
  if (n > 1) {
    return {n, 1, 1};
  }
  return one;
}
