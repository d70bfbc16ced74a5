#include <hc.hpp>
using namespace hc;

void clear(int* data, int index) {
  array_view<int, 1> view(index, data);
  parallel_for_each(view.get_extent(), [=] __device__ (hc::index<1> i) { view[i] = 0; });
}

#ifdef __HCC__
hc::accelerator_view* queue;
#endif
#if __hcc_workweek__ >= 18000
int recent;
#endif
const char* compiler() { return __hcc_version__; }
