#ifdef USE_SYCL
#include <sycl/sycl.hpp>
#endif
#include "energy.h"
int main() { float x = 0, *p = &x;
#ifdef SYCL_EXTERNAL
  sycl::queue q; q.single_task([=] { *p = energy(*p); });
#else
  *p = energy(*p);
#endif
}
