#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) {
  q.single_task([=] { *p = turn(1) + amplify(1) + weigh(1) + shift(1) + flagged(1) + counted(1) + summed(1) + buffered(1) + hashed(1) + arc(1) + halved(1) + checked(1) + plain(1); });
}
