#include <sycl/sycl.hpp>
SYCL_EXTERNAL float step(float v);
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = step(*p); }); }
