#include <CL/sycl.hpp>
void clear(float* p) { *p = 0; }
void spread(cl::sycl::group<1> group) { group.parallel_for_work_item([](cl::sycl::h_item<1>) {}); }
float twice(float x) { return 2 * x; }
