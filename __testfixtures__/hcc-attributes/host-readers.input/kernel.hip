#include <hip/hip_runtime.h>
#include "twice.h"
__global__ void kernel(int* p) { *p = larger(twice(*p), same(1)); }
