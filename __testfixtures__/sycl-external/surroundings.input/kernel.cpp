#include <sycl/sycl.hpp>
extern "C" {
#include "energy.h"
}
void run(sycl::queue& queue, float* p) {
  queue.single_task([=] { *p = energy(*p) + force(*p); });
}
