#include <sycl/sycl.hpp>
#include "shared.h"
float scale(float x) { return 2 * x; }
float Cell::mass() const { return 2; }
void run(sycl::queue& queue, float* p) {
  queue.single_task([=] { Cell cell; *p = scale(*p) + shift(*p) + cell.mass(); });
}
