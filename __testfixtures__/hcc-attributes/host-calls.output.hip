#include <hip/hip_runtime.h>
#define restrict(...)
#define ON_GPU __device__
__host__ __device__ inline int square(int x) { return x * x; }
__host__ __device__ inline int cube(int x) { return x * square(x); }
__host__ ON_GPU int twice(int x);
__host__ ON_GPU int twice(int x) { return 2 * x; }
__host__ __device__ int thrice(int x) { return 3 * x; }
struct Point {
  int x;
  __host__ __device__ int norm() const { return x * x; }
  __device__ int size() const { return threadIdx.x; }
};
__device__ int side() { return 1; }
__host__ int side() { return 0; }
__device__ int halved(int x) { return x / 2; }
__global__ void halve(int* p) { *p = halved(*p); }
template <class List> int total(const List& list, Point point) {
  return cube(1) + twice(2) + thrice(3) + point.norm() + list.size() + side();
}
__host__ __device__ int rounded(int x) { return x; }
int rounded(float x) { return x + 0.5f; }
int (*const rounding)(int) = rounded;
