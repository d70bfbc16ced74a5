#include <sycl/sycl.hpp>
#include "parts.h"
void run(sycl::queue& queue, Cell* cells, int* p) {
  queue.single_task([=] {
    cells[0] = cells[0] + cells[1];
    *p = cells->get() + named(*p) + converted(*p) + listed(*p) + checked(*p) + traced(*p) + guarded(*p);
  });
}
