template <class F> __global__ void each(F f) { f(1); }
int run(int* p) {
  each<<<1, 1>>>([=] __device__(int i) { p[i] = 0; });
  auto twice = [](int i) { return 2 * i; };
#ifdef ON_GPU
  each<<<1, 1>>>(twice);
  return 0;
#else
  static_assert(twice(1) == 2);
  return twice(2);
#endif
}
