#include <cuda_runtime.h>
__global__ void fill(int* cells);
int main() { return cudaFuncSetCacheConfig(fill, cudaFuncCachePreferL1); }
