#include <sycl/sycl.hpp>
SYCL_EXTERNAL void visit(sycl::group<1> group) {
  group.parallel_for_work_item([](sycl::h_item<1>) {});
}
SYCL_EXTERNAL int* fresh() { return new int; }
SYCL_EXTERNAL int* placed(void* storage) { return new (storage) int; }
