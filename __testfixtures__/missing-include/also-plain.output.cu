#include <cmath>
#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
#ifdef __CUDACC__
__global__ void root(float* p) { *p = sqrt(*p); }
#endif
double length(float x) { return sqrt(x); }
