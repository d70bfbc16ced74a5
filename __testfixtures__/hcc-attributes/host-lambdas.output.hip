#include <hip/hip_runtime.h>
#include <algorithm>
template <class F> __global__ void apply(F f) { f(1); }
__host__ __device__ int twice(int x) { return 2 * x; }
int run(int (&values)[4]) {
  auto next = [] __host__ __device__ (int x) { return x + 1; };
  auto doubled = [] __host__ __device__ (int x) { return twice(x); };
  auto launched = [] __device__ (int x) { return x; };
  std::transform(std::begin(values), std::end(values), values, next);
  std::for_each(std::begin(values), std::end(values), [] __host__ __device__ (int& x) { x = 0; });
  apply<<<1, 1>>>(launched);
  return doubled(1);
}
template <class F> int at_zero(F f) { return f(0); }
int one() { return at_zero([] __host__ __device__ (int x) { return x + 1; }); }
