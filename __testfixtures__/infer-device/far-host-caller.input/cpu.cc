int add(int);
int cpu() { return add(2); }
#include "scale.h"
#define SCALE(axis) scale_##axis
int scaled() { return SCALE(x)(2); }
