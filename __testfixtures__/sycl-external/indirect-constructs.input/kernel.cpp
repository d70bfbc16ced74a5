#include <sycl/sycl.hpp>
#include "model.h"
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = square(scale(boxed(*p))); }); }
