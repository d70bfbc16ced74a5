#include "shape.h"
__host__ __device__ float Shape::area() const { return r * r; }
