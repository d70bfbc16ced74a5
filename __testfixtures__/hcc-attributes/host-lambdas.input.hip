#include <hip/hip_runtime.h>
#include <algorithm>
template <class F> __global__ void apply(F f) { f(1); }
int twice(int x) [[hc]] { return 2 * x; }
int run(int (&values)[4]) {
  auto next = [](int x) [[hc]] { return x + 1; };
  auto doubled = [](int x) [[hc]] { return twice(x); };
  auto launched = [](int x) [[hc]] { return x; };
  std::transform(std::begin(values), std::end(values), values, next);
  std::for_each(std::begin(values), std::end(values), [](int& x) [[hc]] { x = 0; });
  apply<<<1, 1>>>(launched);
  return doubled(1);
}
template <class F> int at_zero(F f) { return f(0); }
int one() { return at_zero([](int x) [[hc]] { return x + 1; }); }
