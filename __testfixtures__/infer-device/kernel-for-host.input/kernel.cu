#include "params.h"
__global__ void fill(const raster::Params params) {}
