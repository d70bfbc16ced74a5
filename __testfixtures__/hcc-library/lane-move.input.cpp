#include <hip/hip_runtime.h>

__global__ void shift(int* p) { *p = __llvm_amdgcn_move_dpp(*p, 0x111, 0xf, 0xf, false); }
