#ifdef WIDE
#define REAL double
#else
#define REAL float
#endif

bool isEmpty(int n) {
  float* __restrict__ rows[n] = {nullptr};
  auto first = [](int count) {
    REAL sums[count] = {0};
    return sums[0];
  };
  return !rows[0] && !first(n);
}
