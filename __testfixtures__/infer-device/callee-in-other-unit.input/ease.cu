#include "ease.h"
__host__ __device__ float ease(float x) { return x; }
