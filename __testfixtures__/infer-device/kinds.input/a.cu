#include "vec.h"

struct Shape {
  virtual float area() const = 0;
};
struct Square : Shape {
  float area() const override { return 4; }
};

static int lane() { return threadIdx.x % 32; }
static int nextLane() { return lane() + 1; }
int cube(int x) { return x * x * x; }
#define CUBE(x) cube(x)
int logged(int x) { return std::puts("host") + x; }

template <class T> T negate(T x) { return -x; }
template float negate<float>(float);

#ifdef PRECISE
inline float mix(float x) { return x; }
#else
inline float mix(float x) { return x + 1; }
#endif

__host__ __device__ int either(int x) {
#ifdef __CUDA_ARCH__
  return CUBE(x);
#else
  return logged(x);
#endif
}

__global__ void kernel(float* p, Shape* shape) {
  geo::Vec a(p[0], p[1]);
  auto scaled = [&] { return 2.f * a; };
  p[nextLane()] = length(scaled()) + static_cast<float>(a) + geo::half(p[2]);
  p[either(1)] = shape->area() + negate(p[3]) + mix(p[4]);
}

inline float triple(float x) { return 3 * x; }
struct Triple {
  void operator()(float* p) const { *p = triple(*p); }
};
template <class F> __global__ void apply(F f, float* p) { f(p); }
template <class F> void run(F f, float* p) { apply<<<1, 1>>>(f, p); }
void go(float* p) { run(Triple{}, p); }

struct Metres {
  Metres(float value) : value(value) {}
  Metres(const Metres& other) : value(other.value) {}
  Metres(Metres&&);
  operator float() const { return value; }
  float value;
};
int seed() { return 7; }
int stride() { return 2; }
int neverNeeded() { return std::puts("host"); }
struct Counter {
  int next = seed();
};
int prime(int index) {
  static const int primes[] = {2, 3, 5};
  return primes[index];
}
int pointedAt(int x) { return x; }
__device__ void borrow(const Metres&, int = 0, int step = stride()) {}
__device__ void own(Metres, float) {}
__device__ int given(int x = neverNeeded()) { return x; }
__global__ void implicitCalls(Metres* lengths, int* p) {
  borrow(1.f);
  own(lengths[0], lengths[1]);
  Counter counter;
  int (*function)(int) = pointedAt;
  *p = function(prime(given(counter.next)));
}
