#include <hip/hip_runtime.h>

__global__ void shift(int* p) { *p = __hip_move_dpp(*p, 0x111, 0xf, 0xf, false); }
