#include <utility>
float weight();
template <class F> __global__ void each(F f) { f(threadIdx.x); }
void fill(float* p) {
  each<<<1, 2>>>([=](auto i) { p[i] = decltype(weight())(1); });
  each<<<1, 2>>>([=](int i) { atomicAdd(p + i, sizeof(weight())); });
  each<<<1, 2>>>([=](int i) { p[i] = sizeof(std::declval<float>()); });
  each<<<1, 2>>>([=](auto i) { p[i] = sizeof(p[i]); });
}
