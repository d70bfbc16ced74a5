#include "distance.h"
__host__ __device__ inline float distance(float2 a, float2 b) { return a.x - b.x; }
__global__ void kernel(float2* p) { p->x = distance(p[0], p[1]); }
