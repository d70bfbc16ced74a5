struct Count {
  int n;
  template <class F> Count(F f) : n(f(2)) {}
};
template <class A> __global__ void store(int* p, A a) { *p = a.n; }
template <class F> void launch(int* p, F f) { store<Count><<<1, 1>>>(p, f); }
void run(int* p) {
  launch(p, [](int x) { return x + 2; });
  store<Count><<<1, 1>>>(p, [](int x) { return x + 3; });
}
