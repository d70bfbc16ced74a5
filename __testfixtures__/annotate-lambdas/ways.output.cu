#include <algorithm>
#include <cstdio>
#include <utility>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F, class... Rest> void submit(int n, F&& f, Rest... rest) { each<<<1, n>>>(std::forward<F>(f), rest...); }
template <class Before, class F> void timed(Before before, F f) {
  before();
  submit(32, f);
}
#define SUBMIT(f) each<<<1, 32>>>(f)
#define FILL(p, value) each<<<1, 32>>>([=] __host__ __device__ (int i) { (p)[i] = value; })

template <class F> struct Twice {
  F f;
  __device__ void operator()(int i) { f(2 * i); }
};
template <class F> Twice<F> twice(F f) { return {f}; }
template <class F> __global__ void reduce(int* p, F f) { *p = f(p[0], p[1]); }
__device__ int lane() { return threadIdx.x % 32; }

void ways(int* p, int n) {
  each<<<1, 32>>>([=] __host__ __device__ (int i) { p[i] = n; });
  auto named = [p] __host__ __device__ (int i) mutable noexcept -> void { p[i] = 1; };
  auto copy = named;
  submit(n, copy);
  timed([&] { std::printf("%d\n", n); }, [=] __host__ __device__ (int i) { p[i] = 2; });
  SUBMIT([=] __host__ __device__ (int i) { p[i] = 3; });
  FILL(p, 4);
  each<<<1, 32>>>(twice([=] __host__ __device__ (int i) { p[i] = 5; }));
  each<<<1, 32>>>([=] __device__ (int i) { p[i] = 6; });
  std::sort(p, p + n, [](int a, int b) { return a > b; });
}

void spaces(int* p) {
  each<<<1, 32>>>([=] __device__ (int) { p[lane()] = 1; });
  each<<<1, 32>>>([=] __device__ (int i) { [&] { atomicAdd(p, i); }(); });
  each<<<1, 32>>>([=] __device__ (auto i) { p[i] = 1; });
  each<<<1, 32>>>([q = p + 1] __device__ (int i) { q[i] = 1; });
  auto larger = [] __host__ __device__ (int a, int b) { return a > b ? a : b; };
  reduce<<<1, 1>>>(p, larger);
  std::printf("%d\n", larger(1, 2));
#ifndef QUIET
  each<<<1, 32>>>([] __host__ __device__ (int i) { std::printf("%d\n", i); });
#endif
}

class Grid {
  int* cells;

public:
  void clear() {
    each<<<1, 32>>>([*this] __host__ __device__ (int i) { cells[i] = 0; });
  }
};
void use(Grid grid) { grid.clear(); }

void bump(int* counter);
void each_pass(int* p) {
  each<<<1, 32>>>([=] __host__ __device__ (int) __attribute__((always_inline)) {
#ifdef __CUDA_ARCH__
    atomicAdd(p, 1);
#else
    bump(p);
#endif
  });
}
