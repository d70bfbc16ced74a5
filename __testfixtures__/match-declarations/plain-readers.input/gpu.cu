#include "shared.cuh"
#include "stubbed.h"
#include "named.h"
__host__ __device__ int twice(int x) { return 2 * x; }
__host__ __device__ int half(int x) { return x / 2; }
__host__ __device__ int third(int x) { return x / 3; }
