#include <sycl/sycl.hpp>
float energy(float mass);
#ifdef RUNS
void run(sycl::queue& queue, float* p) { queue.single_task([=] { *p = energy(*p); }); }
#endif
