#include <hip/hip_runtime.h>
#ifdef __HCC__
#include <hsa_atomic.h>
#include <hip/hcc_detail/program_state.hpp>
#endif
__global__ void k(int* p) { *p = 1; }
