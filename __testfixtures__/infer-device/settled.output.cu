#include <cstdio>
#include <type_traits>

__host__ __device__ inline int weigh(int x) { return x; }
inline int weigh(const char* text) { return std::puts(text); }
__host__ __device__ inline int round2(int x) { return x & ~1; }
inline float round2(float x) { return x; }
__host__ __device__ inline int isOdd(int x) { return std::is_integral<int>()() && x % 2; }
struct Box {
  __host__ __device__ int get() const { return 1; }
};

template <class T> __host__ __device__ int viaTemplate(T x) { return round2(x); }
template <class T> __device__ int open(T* p) { return std::remove_pointer_t<T*>().get(); }
__global__ void kernel(int* p, Box* box) { *p = weigh(__popc(*p)) + viaTemplate(__popc(*p)) + isOdd(*p) + open(box); }

// clang would take the overload that has a device side, and name no other.
__host__ __device__ inline int level(int) { return 1; }
__device__ inline int level(long) { return 2; }
__host__ __device__ inline int outer(int x) { return level(x); }
__global__ void second(int* p) { *p = outer(*p); }

// So it would a __device__ function that is no overload: CUDA's, one of another namespace, a member or a conversion.
__host__ __device__ inline int log2(unsigned short n) { return n > 1 ? 1 + log2((unsigned short)(n / 2)) : 0; }
namespace geo {
struct Span {
  double size;
  __device__ operator int() const { return 1; }
  __host__ __device__ operator double() const { return size; }
  __device__ Span operator*(int) const { return {2}; }
};
__host__ __device__ inline Span operator*(const Span& span, double by) { return {span.size * by}; }
__host__ __device__ inline int width(Span) { return 3; }
}
__device__ inline int width(int) { return 4; }
__host__ __device__ inline int rivalled(geo::Span span, unsigned short n) {
  double size = span;
  return log2(n) + width(span * size);
}

// The text does not show which overload this call means.
__host__ __device__ inline int scaled(float) { return 5; }
__device__ inline int scaled(int) { return 6; }
struct Sample {
  decltype(1.f + 1) value;
  __host__ __device__ int get() const { return scaled(value); }
};
__global__ void third(int* p, Sample* sample) { *p = rivalled({1}, 8) + sample->get(); }

// The call may be in a lambda or in host/device code, and the rival in a base.
__host__ __device__ inline int near(int) { return 7; }
__device__ inline int near(double) { return 8; }
__host__ __device__ inline int far(int) { return 9; }
__device__ inline int far(double) { return 10; }
template <class T> __host__ __device__ int relay(T x) { return far(x); }
struct Base {
  __device__ Base(double) {}
  __host__ __device__ Base() {}
  __device__ int rank(long) const { return 11; }
  __device__ operator long() const { return 12; }
};
struct Heir : Base {
  using Base::Base;
  using Base::rank;
  __host__ __device__ Heir(int) {}
  __host__ __device__ int rank(int) const { return 13; }
  __host__ __device__ operator int() const { return 14; }
  __host__ __device__ static void* operator new(size_t, int* p) { return p + 1; }
  __device__ static void* operator new(size_t, void* p) { return p; }
};
__host__ __device__ inline int indirect(int* p, int x) {
  auto step = [](int y) { return near(y); };
  new (p) Heir(1);
  Heir heir(1);
  int converted = heir;
  return step(x) + relay(x) + heir.rank(x) + converted;
}
__global__ void fourth(int* p) { *p = indirect(p, *p); }
