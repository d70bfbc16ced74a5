#include "launch.h"

void add(int n, float* sum, float* a, float* b) {
  elementwise(n, sum, a, b)([](auto x, auto y) { return x + y; });
}
void count(int* total) {
  launch(64)([=](auto) { atomicAdd(total, 1); });
}
