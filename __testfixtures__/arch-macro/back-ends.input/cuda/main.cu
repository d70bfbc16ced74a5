#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif
__device__ inline void gpu_add(float* sum, float value) { atomicAdd(sum, value); }
#include "../add.h"
#include "../list.h"
__global__ void count(float* sum, List list) { add(sum, list.count); }
