#include <hip/hip_runtime.h>

#ifdef __HCC__
#define GPU [[hc]]
#define CPU restrict(cpu)
#else
#define GPU
#define CPU
#endif
#define ANYWHERE CPU GPU
#define GETTER(name, value) template <class T> T name() [[hc]] { return value; }

GETTER(seven, 7)
int by_macro(int x) ANYWHERE { return x; }
__attribute__((hc, noinline)) int leading(int x) { return x; }
[[cpu]] [[hc]] int two_leading(int x) { return x; }
extern "C" int linked(int x) [[hc]];
extern "C" int linked(int x) [[hc]] { return x; }
__device__ int half_marked(int x) [[cpu, hc]] { return x; }
int side() [[hc]] { return 1; }
int side() restrict(cpu) { return 2; }
typedef int (*Step)(int) [[hc]];

template <class T> struct Pair {
  T first;
  explicit Pair(T value) restrict(amp, cpu) : first(value) {}
  ~Pair() __CPU__ __HC__ {}
  T operator()(int) const [[hc]] [[cpu]] { return first; }
  T operator[](int) const noexcept GPU { return first; }
  auto get() const [[hc]] -> T { return first; }
  template <class U> U as() const __attribute__((amp, cpu));
};
template <class T>
template <class U>
U Pair<T>::as() const __attribute__((amp, cpu)) { return first; }

__global__ void kernel(int* __restrict p) {
  struct Local {
    static int one() [[hc]] { return 1; }
  };
  tile_static int tile[4];
  Pair<int> pair(*p);
  auto plain = [=](int i)[[hc]] { return pair(i) + pair[i]; };
  auto changing = [=](int i) mutable GPU -> int { return i; };
  auto bare = [&] [[hc]] { return side(); };
  tile[0] = plain(1) + changing(2) + bare() + Local::one() + pair.get() + pair.as<int>();
  *p = tile[p[1]] + seven<int>() + by_macro(1) + leading(2) + two_leading(3) + linked(4) + half_marked(5);
}
int on_host() { return side() + by_macro(1) + two_leading(2) + half_marked(3) + Pair<int>(1)(0); }

#ifdef tile_static
#define ON_CHIP __attribute__((tile_static))
#endif
