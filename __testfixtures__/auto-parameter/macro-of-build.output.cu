#ifdef WITH_TABLE
__device__ DataType table[4];
#endif
template <class DataType2> __device__ int first(const DataType2& data) { return data[0]; }
__global__ void read(int* p) { *p = first(p); }
