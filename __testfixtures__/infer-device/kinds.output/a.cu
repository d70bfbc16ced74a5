#include "vec.h"

struct Shape {
  __host__ __device__ virtual float area() const = 0;
};
struct Square : Shape {
  __host__ __device__ float area() const override { return 4; }
};

__device__ static int lane() { return threadIdx.x % 32; }
__device__ static int nextLane() { return lane() + 1; }
__host__ __device__ int cube(int x) { return x * x * x; }
#define CUBE(x) cube(x)
int logged(int x) { return std::puts("host") + x; }

template <class T> __host__ __device__ T negate(T x) { return -x; }
template __host__ __device__ float negate<float>(float);

#ifdef PRECISE
__host__ __device__ inline float mix(float x) { return x; }
#else
__host__ __device__ inline float mix(float x) { return x + 1; }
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

__host__ __device__ inline float triple(float x) { return 3 * x; }
struct Triple {
  __host__ __device__ void operator()(float* p) const { *p = triple(*p); }
};
template <class F> __global__ void apply(F f, float* p) { f(p); }
template <class F> void run(F f, float* p) { apply<<<1, 1>>>(f, p); }
void go(float* p) { run(Triple{}, p); }

struct Metres {
  __host__ __device__ Metres(float value) : value(value) {}
  __host__ __device__ Metres(const Metres& other) : value(other.value) {}
  Metres(Metres&&);
  __host__ __device__ operator float() const { return value; }
  float value;
};
__host__ __device__ int seed() { return 7; }
__host__ __device__ int stride() { return 2; }
int neverNeeded() { return std::puts("host"); }
struct Counter {
  int next = seed();
};
__host__ __device__ int prime(int index) {
  static const int primes[] = {2, 3, 5};
  return primes[index];
}
__host__ __device__ int pointedAt(int x) { return x; }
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
