#if defined(__clang__) && defined(__CUDA__)
#include <math.h>
#endif
#define STEP nexttoward
double above(float x) { return STEP(x, 2); }
