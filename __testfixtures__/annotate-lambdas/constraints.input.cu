#include <concepts>
#include <functional>
#include <type_traits>
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F> constexpr bool takes_index = std::is_invocable_v<F, int>;
template <class F> concept Body = takes_index<F>;
template <std::invocable<int> F> void constrained(F f) { each<<<1, 4>>>(f); }
template <Body F> void own(F f) { each<<<1, 4>>>(f); }
template <class F> void asserted(F f) { static_assert(takes_index<F>); each<<<1, 4>>>(f); }
template <class F, class = std::enable_if_t<std::is_convertible_v<F, std::function<void(int)>>>>
void converted(F f) { each<<<1, 4>>>(f); }
void first(float* p) { constrained([=](auto i) { p[i] = 1; }); }
void second(float* p) { own([=](auto i) { p[i] = 2; }); }
void third(float* p) { asserted([=](auto i) { p[i] = 3; }); }
void fourth(float* p) { converted([=](auto i) { p[i] = 4; }); }
