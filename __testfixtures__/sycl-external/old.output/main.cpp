#include <CL/sycl.hpp>
void clear(float* p);
void spread(cl::sycl::group<1> group);
SYCL_EXTERNAL float twice(float x);
void run(cl::sycl::handler& handler, float* p) {
  handler.parallel_for_work_group<class Run>(cl::sycl::range<1>(1), [=](cl::sycl::group<1> group) {
    clear(p);
    spread(group);
    *p = twice(*p);
  });
}
