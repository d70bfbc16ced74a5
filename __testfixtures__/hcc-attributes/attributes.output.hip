#include <hip/hip_runtime.h>

#ifdef __HIP__
#define GPU __device__
#define CPU __host__
#else
#define GPU
#define CPU
#endif
#define ANYWHERE CPU GPU
#define GETTER(name, value) template <class T> __device__ T name() { return value; }

GETTER(seven, 7)
ANYWHERE int by_macro(int x) { return x; }
__attribute__((noinline)) __device__ int leading(int x) { return x; }
__host__ __device__ int two_leading(int x) { return x; }
extern "C" __device__ int linked(int x);
extern "C" __device__ int linked(int x) { return x; }
__host__ __device__ int half_marked(int x) { return x; }
__device__ int side() { return 1; }
__host__ int side() { return 2; }
typedef int (*Step)(int);

template <class T> struct Pair {
  T first;
  __host__ __device__ explicit Pair(T value) : first(value) {}
  __host__ __device__ ~Pair() {}
  __host__ __device__ T operator()(int) const { return first; }
  __host__ GPU T operator[](int) const noexcept { return first; }
  __device__ auto get() const -> T { return first; }
  template <class U> __host__ __device__ U as() const;
};
template <class T>
template <class U>
__host__ __device__ U Pair<T>::as() const { return first; }

__global__ void kernel(int* __restrict p) {
  struct Local {
    __device__ static int one() { return 1; }
  };
  __shared__ int tile[4];
  Pair<int> pair(*p);
  auto plain = [=] __device__ (int i) { return pair(i) + pair[i]; };
  auto changing = [=] GPU (int i) mutable -> int { return i; };
  auto bare = [&] __device__ { return side(); };
  tile[0] = plain(1) + changing(2) + bare() + Local::one() + pair.get() + pair.as<int>();
  *p = tile[p[1]] + seven<int>() + by_macro(1) + leading(2) + two_leading(3) + linked(4) + half_marked(5);
}
int on_host() { return side() + by_macro(1) + two_leading(2) + half_marked(3) + Pair<int>(1)(0); }

#ifdef tile_static
#define ON_CHIP __attribute__((tile_static))
#endif
