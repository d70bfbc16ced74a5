#include <cassert>
#define DONE return *this

template <class T> struct Pair {
  T x, y;
  __host__ __device__ Pair& operator+=(const Pair& other) {
    x += other.x;
    y += other.y;  // the second
    return *this;
  }
  __device__ const Pair& operator=(T both) { x = y = both; return *this; }
  __device__ Pair& operator++() {
    if (x < y) {
      ++x;
    }
    return *this;
  }
  __device__ Pair& operator--() { return *this; }
  __device__ Pair& operator*=(T factor) { x *= factor; DONE; }
  __device__ Pair& operator/=(T) { assert(false); }
  __device__ Pair& operator-=(T n) { x -= n; return *this; }
  __device__ T& operator%=(T n) { x %= n; }
  __device__ Pair& scale(T factor) { x *= factor; }
  __device__ T sum() { x += y; }
};

__device__ float2& operator+=(float2& a, float2 b) { a.x += b.x; }

__global__ void add(Pair<int>* p) {
  p[0] += p[1];
  p[2] = 3;
  ++p[3];
}
