#include <sycl/sycl.hpp>
#include "length.h"
void run(sycl::queue& queue, float* p) {
  queue.single_task([=] { Metres width(*p); *p = middle(width, width); });
}
