#include <cmath>
#include "checks.h"

// This is the double function unless <math.h> comes in.
double root(float x) { return sqrt(x); }
