__device__ int bias;
int add(int x) { return x + bias; }
inline int subtract(int x) { return x - bias; }
__global__ void kernel(int* p) { *p = add(*p) + subtract(*p); }
inline int twice(int x) { return 2 * subtract(x); }
int onHost() { return twice(1); }
#include "scale.h"
int scale_x(int x) { return x * bias; }
__global__ void scale(int* p) { *p = scale_x(*p); }
