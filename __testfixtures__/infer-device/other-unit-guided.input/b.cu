#include "u.h"
struct Key { int v; __host__ __device__ Key(int x, bool mix) : v(mix ? hash(x) : x) {} };
__global__ void k2(int* p) { *p = Key(*p, p[1]).v; }
