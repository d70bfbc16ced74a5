#include <sycl/sycl.hpp>
float order(float x);
float wide(float x);
float noise(float x);
float limit(float x);
float spaced(float x);
float opened(float x);
SYCL_EXTERNAL float plain(float x);
void run(sycl::queue& q, float* p) {
  q.single_task([=] { *p = order(1) + wide(1) + noise(1) + limit(1) + spaced(1) + opened(1) + plain(1); });
}
