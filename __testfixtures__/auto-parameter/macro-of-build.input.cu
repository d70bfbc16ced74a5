#ifdef WITH_TABLE
__device__ DataType table[4];
#endif
__device__ int first(const auto& data) { return data[0]; }
__global__ void read(int* p) { *p = first(p); }
