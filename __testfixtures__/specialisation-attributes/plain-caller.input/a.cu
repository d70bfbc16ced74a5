#include "width.h"
template <> __host__ __device__ int width<1>() { return 8; }
