template <int A, int B> __device__ int sum() { return A + B; }
__global__ void scale(double* p, float x, float y, int a, int b) {
  p[0] = __builtin_scalbln(a < b ? x : y, b > a ? 1 : 2);
  p[1] = __builtin_scalbln(sum<1, 2>(), a);
  p[2] = sizeof(__builtin_scalbln(x, a));
#ifdef __clang__
  static_assert(noexcept(__builtin_scalbln(x, a)), "");
#endif
}
