#include "real.h"
real scale(real x) { return 2 * x; }
