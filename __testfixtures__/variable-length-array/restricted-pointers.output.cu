#ifdef WIDE
#define REAL double
#else
#define REAL float
#endif

bool isEmpty(int n) {
  float* __restrict__ rows[n];
  __builtin_memset((void*)rows, 0, sizeof(rows));
  auto first = [](int count) {
    REAL sums[count];
    __builtin_memset(sums, 0, sizeof(sums));
    return sums[0];
  };
  return !rows[0] && !first(n);
}
