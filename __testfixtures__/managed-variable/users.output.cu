__device__ __managed__ int hits;
__managed__ int total;
__global__ void count() { atomicAdd(&hits, 1); total = hits; }
int result() { return total; }
