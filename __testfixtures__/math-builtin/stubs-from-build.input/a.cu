// Also built with g++ -x c++ -D__global__= -D__device__=.
#include "wrap.cuh"
__global__ void k(double* p) { *p = __builtin_logb(wrap(*p)); }
void run(double* p) {
#ifdef __CUDACC__
  k<<<1, 1>>>(p);
#else
  k(p);
#endif
}
