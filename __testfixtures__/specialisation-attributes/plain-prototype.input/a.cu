#include "depth.h"
template <> __host__ __device__ int depth<1>() { return 4; }
