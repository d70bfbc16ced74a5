#include "both.h"
BOTH inline int square(int x) { return x * x; }
__global__ void kernel(int* p) { *p = square(*p); }
