#ifdef __NVCC__
#define BOTH __host__ __device__
#define BASE 1
#else
#define BOTH
#define BASE 0
#endif

#ifdef __NVCC__
#define COMPILER "nvcc"
#define FIRST 1
#else
#define COMPILER "host"
#define FIRST 0
#endif

BOTH inline int offset(int index) { return index - BASE; }
__global__ void shift(int* index) { *index = offset(*index); }
int first() { return offset(FIRST); }
