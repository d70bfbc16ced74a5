#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
#ifndef CPU_ONLY
__global__ void fill(float* p) { *p = 1; }
#endif
double wave(float x) { return sin(x); }
