#include <hip/hip_runtime.h>
static __global__ void scale(float* p, int by) { *p *= by; }
void triple(float* p) { scale<<<1, 1>>>(p, 3); }
