#include <sycl/sycl.hpp>

typedef struct {
  int from, to;
  int weigh;
} edge;

constexpr int log2Of(int n) { return n > 1 ? 1 + log2Of(n / 2) : 0; }

template <int Degree> float polynomial(float x);
template <> float polynomial<1>(float x) { return x; }

float weigh(float grid[][4], int row, int column) {
#include "factors.inc"
  constexpr int bits = log2Of(16);
  return grid[row][column] * factor + edge{bits, 1}.to + polynomial<1>(2);
}

void run(sycl::queue& queue, float (*grid)[4]) {
  queue.single_task([=] { grid[0][0] = weigh(grid, 1, 2); });
}
