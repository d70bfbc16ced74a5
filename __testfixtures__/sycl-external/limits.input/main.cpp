#include <sycl/sycl.hpp>
#include "parts.h"
int sum(int count, ...) { return count; }
void run(sycl::queue& queue, int* p, Shape* shape) {
  queue.single_task([=] {
    p[0] = factorial(LIMIT) + counted();
    p[1] = sum(1, 2);
    p[2] = shape->area();
    p[3] = elsewhere();
  });
}
void visit(sycl::queue& queue, float* p, std::tuple<Ball> balls) {
  queue.single_task([=] { *p = std::get<0>(balls).volume(); });
}
void draw(sycl::queue& queue, int* p) {
  queue.single_task([=] { *p = ticket() + front(); });
}
