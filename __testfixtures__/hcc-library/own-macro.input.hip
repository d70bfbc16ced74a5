#include <hip/hip_runtime.h>
#define __llvm_amdgcn_move_dpp(v, c) __hip_move_dpp(v, c, 15, 15, false)
__global__ void k(int* p) { p[0] = __llvm_amdgcn_move_dpp(*p, 0x111); }
