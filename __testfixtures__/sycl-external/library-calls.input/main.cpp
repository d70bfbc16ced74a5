#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) { q.single_task([=] { *p = median(p) + jitter() + total(p) + stamp() + plain(p) + noise() + power(1); }); }
