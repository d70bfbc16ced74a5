#ifdef __NVCC__
#include <cuda_runtime.h>
#define BOTH __host__ __device__
#define LANES 32
#else
#include <cmath>
#define BOTH
#define LANES 1
#endif
BOTH int lanes() { return LANES; }
__global__ void count(int* p) { *p = lanes(); }
