#include <type_traits>
template <class F> __global__ void each(int* p, F f) { f(p); }
template <class F> void launch(int* p, F f) {
  static_assert(std::is_void<decltype(f(p))>::value, "no result");
  each<<<1, 1>>>(p, f);
}
void run(int* p) { launch(p, [](auto* q) { *q = 1; }); }
