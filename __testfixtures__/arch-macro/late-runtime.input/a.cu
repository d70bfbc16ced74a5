#include "add.h"
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif
__global__ void count(float* sum) { add(sum, 1); }
