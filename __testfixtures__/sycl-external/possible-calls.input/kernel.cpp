#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& queue, float* p) {
  queue.single_task([=] {
    *p += passed(p);
    *p += stored(p);
    *p += library(p);
    *p += overloaded(p);
    *p += compared(p);
    *p += element(p);
    *p += looped(p);
    *p += tested(p);
    *p += dropped(p);
    *p += cast(p);
    *p += quad(p);
    *p += packet(p);
    *p += plain(p);
  });
}
