#include <cmath>
#include "device.h"
DEVICE float one() { return 1; }
double root(float x) { return sqrt(x); }
