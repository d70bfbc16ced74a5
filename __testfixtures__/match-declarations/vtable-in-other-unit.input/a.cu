#include "h.h"
__host__ __device__ float lerp3(float x){return x;}
