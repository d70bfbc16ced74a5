#include "launch.h"

void add(int n, float* sum, float* a, float* b) {
  elementwise(n, sum, a, b)([] __host__ __device__ (auto x, auto y) { return x + y; });
}
void count(int* total) {
  launch(64)([=] __device__ (auto) { atomicAdd(total, 1); });
}
