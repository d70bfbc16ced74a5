#include "v.h"
__host__ __device__ float V::n() const {return 1;}
