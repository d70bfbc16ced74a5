#include <hip/hip_runtime.h>
#define restrict(...)
#define ON_GPU [[hc]]
inline int square(int x) restrict(amp) { return x * x; }
inline int cube(int x) restrict(amp) { return x * square(x); }
int twice(int x) ON_GPU;
int twice(int x) ON_GPU { return 2 * x; }
__attribute__((hc)) int thrice(int x) { return 3 * x; }
struct Point {
  int x;
  int norm() const [[hc]] { return x * x; }
  int size() const [[hc]] { return threadIdx.x; }
};
int side() [[hc]] { return 1; }
int side() [[cpu]] { return 0; }
int halved(int x) [[hc]] { return x / 2; }
__global__ void halve(int* p) { *p = halved(*p); }
template <class List> int total(const List& list, Point point) {
  return cube(1) + twice(2) + thrice(3) + point.norm() + list.size() + side();
}
int rounded(int x) [[hc]] { return x; }
int rounded(float x) { return x + 0.5f; }
int (*const rounding)(int) = rounded;
