#include "vec.h"
__host__ __device__ float Vec::least() const { return 3; }
__global__ void least(Vec v, float* p) { *p = v.least(); }
