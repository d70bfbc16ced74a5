#ifdef USE_AVX
#define WIDE __align__(128)
#else
#define WIDE
#endif
float sum(int n) {
  float a[n] __attribute__((aligned(64))) = {0};
  float b[n] WIDE = {1};
  float c[n] // one for each row
      = {0};
  float d[n]{};
  static_assert(__alignof__(a) == 64, "");
  return a[0] + b[0] + c[0] + d[0];
}
