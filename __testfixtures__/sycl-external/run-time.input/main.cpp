#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p, char* s) { q.single_task([=] { *p = area(parse(s)); }); }
