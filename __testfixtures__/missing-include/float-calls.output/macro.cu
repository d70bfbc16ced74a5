#include <math.h>
#define STEP nexttoward
double above(float x) { return STEP(x, 2); }
