// Also built with g++ -x c++ -D__device__=, where sqrt takes a double.
#include <cmath>
#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
__device__ int twice(int x) { return 2 * x; }
double root(float x) { return sqrt(x); }
