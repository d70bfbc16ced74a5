#include "compat/sm_35_intrinsics.h"
#ifndef TILE
#define TILE 8
#endif
__global__ void k(int* p) { *p = TILE; }
