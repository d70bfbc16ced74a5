#include "sizes.h"
__global__ void k(float* p) { __stcs(p, 1.0f * T * w); }
