#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byClass(double* p) {
#ifdef ALT
  struct P { double a, b; };
#else
  struct P { float a, b; };
#endif
  P v = {p[0], 0}; p[1] = v.a;
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byAlias(double* p) {
#ifdef ALT
  using V = double2;
#else
  using V = float2;
#endif
  V v = {p[0], 0}; p[1] = v.x;
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
