#ifdef __NVCC__
#define LATE __host__ __device__ __forceinline__
#else
#define LATE inline
#endif
LATE float late(float x) { return x * x; }
