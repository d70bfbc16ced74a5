template <class T> __device__ unsigned area(T size) { return size.x * size.y; }
#ifdef COUNTED
__device__ unsigned blockDim_reads;
#define AREA(size) (++size##_reads, area(size))
#else
#define AREA(size) area(size)
#endif
__global__ void measure(unsigned* p) { *p = AREA(blockDim); }
