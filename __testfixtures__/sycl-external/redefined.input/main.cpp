#include <sycl/sycl.hpp>
#include "energy.h"
void run(sycl::queue& q, float* p) { q.single_task([=] { *p = energy(*p); }); }
