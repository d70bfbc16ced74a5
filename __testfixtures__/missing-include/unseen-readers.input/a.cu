#include "root.h"
__global__ void clear(float* p) { *p = 0; }
