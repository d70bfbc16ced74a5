#include <sycl/sycl.hpp>
#include "work.h"
struct Pool {
  template <class Body> void parallel_for(int count, Body body) {
    for (int i = 0; i < count; i++) body(i);
  }
};
template <class Body> void single_task(sycl::queue& queue, Body body) { queue.single_task([=] { body(); }); }
template <bool IsHost> int value(int i) {
  if constexpr (IsHost) return seed(i);
  else return square(i);
}
void run(sycl::queue& queue, Pool& pool, int* p) {
  pool.parallel_for(4, [=](int i) { p[i] = stamp(i); });
  queue.submit([&](auto& group) { group.parallel_for(4, [=](auto i) { p[i] = twice(1); }); });
  single_task(queue, [=] { *p = thrice(*p) + value<false>(*p); });
}
