#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
inline long double square(long double x) { return pow(x, 2); }
