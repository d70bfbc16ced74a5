#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
// g++ may get this by -include, and OpenCL by #include.
inline double root(float x) { return sqrt(x); }
