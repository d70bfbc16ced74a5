__device__ int lowest(int x) { return x & -x; }
__global__ void kernel(int* p) { *p = lowestt(*p); }
