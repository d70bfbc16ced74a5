#include <cmath>
#ifdef __CUDACC__
__global__ void root(float* p) { *p = sqrt(*p); }
#endif
double length(float x) { return sqrt(x); }
