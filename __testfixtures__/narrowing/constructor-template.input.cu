#include <type_traits>
struct Step {
  int kind;
  __device__ Step(int, double) : kind(1) {}
  template <class T, class = std::enable_if_t<std::is_integral<T>::value>> __device__ Step(T, float) : kind(2) {}
};
__global__ void walk(double* p) { Step step{p[0], 1.f}; p[1] = step.kind; }
