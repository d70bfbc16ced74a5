#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) {
  q.single_task([=] { *p = seed() + pick(1) + jitter() + twice(1) + locked(1) + checked(1) + flagged(1) + turn(1) + rounded(1) + mapped(nullptr) + hooked(nullptr) + plain(p); });
  q.single_task([=] { *p = assigned(nullptr, nullptr) + named(nullptr) + halved(*p) + traced(1) + weighed(nullptr) + squared(1); });
}
