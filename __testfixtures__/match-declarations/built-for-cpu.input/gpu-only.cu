#include "vec.h"
float Vec::least() const { return 3; }
__global__ void least(Vec v, float* p) { *p = v.least(); }
