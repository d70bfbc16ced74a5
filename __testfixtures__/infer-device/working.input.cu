#include <cstdio>

// None of this is device code without attributes.
inline int log(int x, const char* label) { return std::puts(label) + x; }
template <class T> __host__ __device__ T hostOnlyUse(T x) { return log(x, "x"); }
int host() { return hostOnlyUse(1); }

constexpr int twice(int x) { return 2 * x; }
struct Plain {
  Plain() = default;
  int size;
  int get() const { return size; }
};
struct Device {
  __device__ int get() const { return 1; }
};
inline int scale(int x) { return x; }
__device__ float scale(float x) { return 2 * x; }
inline int width() { return 4; }

#ifndef __CUDACC__
inline float rsqrtf(float x) { return 1 / x; }
#endif

template <class T> __global__ void kernel(T t, float* p) {
  constexpr int n = twice(2);
  Plain plain;
  plain.size = n;
  auto width = [] { return 2; };
  *p = scale(*p) + t.get() + rsqrtf(*p) + width() + plain.size;
}
void go(float* p) { kernel<<<1, 1>>>(Device{}, p); }

namespace interval {
struct Range {
  Range(float);
};
inline Range fabs(Range r) { return r; }
}  // namespace interval
using namespace interval;
template <class T> __device__ T magnitude(T x) { return fabs(x); }
