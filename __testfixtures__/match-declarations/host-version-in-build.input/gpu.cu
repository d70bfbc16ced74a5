#include "scale.h"
__host__ __device__ float Scale::apply(float x) const { return x * by + 1; }
__global__ void scale(float* p, Scale s) { *p = s.apply(*p); }
