#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& q, float* p) {
  q.single_task([=] { *p = turn(1) + amplify(1) + weigh(1) + shift(1) + flagged(1) + counted(1) + summed(1) + buffered(1) + hashed(1) + arc(1) + halved(1) + checked(1) + plain(1); });
  q.single_task([=] { *p = kahan(1) + chosen(1) + third(1) + fenced(1) + decibels(1) + scratched(1) + aliased(1) + unstored(1); });
}
