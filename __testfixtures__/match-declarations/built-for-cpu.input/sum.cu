#include "vec.h"
// The build for the CPU has -D__device__=.
__device__ float one() { return 1; }
float Vec::sum() const { return 2; }
#ifdef __CUDACC__
__global__ void sum(float* p) { *p = one(); }
#endif
