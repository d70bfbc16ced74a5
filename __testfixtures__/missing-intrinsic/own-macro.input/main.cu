#include "c.h"
__global__ void k(float* p) { __stcs(p, 1.0f); }
