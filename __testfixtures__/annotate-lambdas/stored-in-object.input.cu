template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F> struct Reference { F f; void check() { f(0); } };
void fill(int* p) {
  auto set = [=](auto i) { p[i] = 1; };
  each<<<1, 1>>>(set);
  Reference<decltype(set)> reference{set};
  reference.check();
}
