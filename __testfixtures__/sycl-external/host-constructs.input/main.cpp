#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) { q.single_task([=] { *p = energy(*p) + mix(3) + sum(2) + padded(2); }); }
