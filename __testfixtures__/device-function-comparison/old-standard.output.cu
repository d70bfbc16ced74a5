#if defined(__clang__) && defined(__CUDA__)
#include <type_traits>
#endif
__device__ int twice(int x) { return 2 * x; }
#define WIDER(test) ((test) ? 64 : 32)
template <int (*F)(int)> int threads() {
  return
#if defined(__clang__) && defined(__CUDA__)
  (::std::is_same<::std::integral_constant<decltype(F), F>, ::std::integral_constant<decltype(F), twice>>::value)
#else
  F == twice
#endif
  ? 64 : 32;
}
template <int (*F)(int)> int blocks() {
  return WIDER(F == twice);
}
int total() { return threads<twice>() * blocks<twice>(); }
