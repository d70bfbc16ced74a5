#include <cmath>
#include "device.h"
#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
DEVICE float one() { return 1; }
double root(float x) { return sqrt(x); }
