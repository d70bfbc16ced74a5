#include <hip/hip_runtime.h>
#include "late.h"
__global__ void square(float* p) { *p = late(*p); }
