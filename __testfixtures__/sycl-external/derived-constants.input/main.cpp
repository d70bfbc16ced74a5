#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) { q.single_task([=] { *p = decay(gain(logged(*p, Sink{}))); }); }
