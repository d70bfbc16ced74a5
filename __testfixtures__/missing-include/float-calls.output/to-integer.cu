#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
long long nearest(long double x) { return llround(x); }
