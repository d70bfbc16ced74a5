#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) {
  q.single_task([=] { *p = found(p) + divided(p) + chosen(p) + tried(p) + captured(p) + copied(p) + listed(p) + released(p) + pointed(p) + cached(p); });
}
