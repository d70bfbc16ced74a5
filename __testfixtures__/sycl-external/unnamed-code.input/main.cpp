#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) {
  q.single_task([=] { *p = found(p) + divided(p) + chosen(p) + tried(p) + captured(p) + copied(p) + listed(p) + released(p) + pointed(p) + cached(p); });
  q.single_task([=] { *p = grouped(p) + defaulted(p) + omitted(p) + assigned(p) + numbered(p) + mixed(p) + walked(p) + paired(p) + derived(p) + distant(p); });
}
