#include "s.h"
__host__ __device__ float S::area() const {return 1;}
