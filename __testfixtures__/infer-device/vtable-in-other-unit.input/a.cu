#include "shape.h"
template <class T> __host__ __device__ Shape* make(T r) { return new Shape(r); }
__global__ void run(Shape** p) { *p = make(1.f); }
