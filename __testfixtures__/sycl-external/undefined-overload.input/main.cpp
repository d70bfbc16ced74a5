#include <sycl/sycl.hpp>

float scale(float x);
inline int scale(int x, int by) { return x * by; }

void run(sycl::queue& queue, float* p) {
  queue.single_task([=] { *p = scale(*p); });
}
