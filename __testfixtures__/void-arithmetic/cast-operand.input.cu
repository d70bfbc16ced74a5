__device__ const void* table;
__device__ int put(void*) { return 1; }
__device__ int put(const void*) { return 2; }
__global__ void k(int* p) { *p = put((void*)table + 4) + 2 * put((const void*)p + 4); }
