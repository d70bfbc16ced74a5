#ifdef USE_AVX
#define WIDE __align__(128)
#else
#define WIDE
#endif
float sum(int n) {
  float a[n] __attribute__((aligned(64)));
  __builtin_memset(a, 0, sizeof(a));
  float b[n] WIDE;
  __builtin_memset(b, 0, sizeof(b));
  b[0] = 1;
  float c[n] // one for each row
      ;
  __builtin_memset(c, 0, sizeof(c));
  float d[n];
  __builtin_memset(d, 0, sizeof(d));
  static_assert(__alignof__(a) == 64, "");
  return a[0] + b[0] + c[0] + d[0];
}
