#include <sycl/sycl.hpp>
unsigned mix(unsigned v);
float step(float v);
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = step(mix(*p)); }); }
