#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
inline long double root(long double x) { return sqrt(x); }
