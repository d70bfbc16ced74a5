#include <cuda_runtime.h>
#include "params.h"
using namespace raster;
void fill(const Params params);
void start(Params params) {
  void* arguments[] = {&params};
  cudaLaunchKernel((void*)fill, dim3(1), dim3(1), arguments, 0, 0);
}
