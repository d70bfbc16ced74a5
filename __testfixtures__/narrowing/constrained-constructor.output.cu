#ifndef BITS
#define BITS 32
#endif
constexpr bool isWide = BITS == 64;
struct Chosen {
  __device__ Chosen(float x) : value(x) {}
  template <class T> __device__ Chosen(T x) requires(isWide) : value(x) {}
  double value;
};
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void chosen(double* p) { Chosen c{p[0]}; p[1] = c.value; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

constexpr bool isExact = false;
struct Settled {
  __device__ Settled(float x) : value(x) {}
  template <class T> __device__ Settled(T x) requires(isExact) : value(x) {}
  double value;
};
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void settled(double* p) { Settled s{p[0]}; p[1] = s.value; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
