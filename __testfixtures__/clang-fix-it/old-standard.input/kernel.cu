#include "circle.h"
__global__ void area(float* r) { *r *= *r * Circle::pi; }
