#include "u.h"
__host__ __device__ int hash(int x) { return x * 31; }
__global__ void k(int* p) { *p = hash(*p); }
