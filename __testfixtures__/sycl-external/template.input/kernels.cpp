#include <sycl/sycl.hpp>
#include "noise.h"
template <class T> void run(sycl::queue& queue, T* p) { queue.single_task([=] { *p = noise(*p); }); }
