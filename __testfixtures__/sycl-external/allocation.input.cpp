#include <sycl/sycl.hpp>
SYCL_EXTERNAL void visit(sycl::group<1> group) {
  group.parallel_for_work_item([](sycl::h_item<1>) {});
}
SYCL_EXTERNAL int* fresh() { return new int; }
SYCL_EXTERNAL int* placed(void* storage) { return new (storage) int; }
SYCL_EXTERNAL float third(float x) { std::vector<float> all(3, x); return all[2]; }
SYCL_EXTERNAL float wide(float x) { long double y = x; return y * y; }
SYCL_EXTERNAL float read(const std::vector<float>& all) { const std::vector<float>& same = all; return same[0]; }
