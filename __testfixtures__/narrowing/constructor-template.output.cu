#include <type_traits>
struct Step {
  int kind;
  __device__ Step(int, double) : kind(1) {}
  template <class T, class = std::enable_if_t<std::is_integral<T>::value>> __device__ Step(T, float) : kind(2) {}
};
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void walk(double* p) { Step step{p[0], 1.f}; p[1] = step.kind; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
