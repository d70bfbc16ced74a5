#ifdef __NVCC__
#define EARLY __host__ __device__ __forceinline__
#else
#define EARLY inline
#endif
EARLY float early(float x) { return x * x; }
