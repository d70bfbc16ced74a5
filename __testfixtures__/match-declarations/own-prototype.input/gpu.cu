#include "geo.h"
#include "geo.inl"
__global__ void run(int* p) { *p = geo::area(*p); }
