#ifdef __NVCC__
#define BOTH __host__ __device__
typedef float cell;
#else
#define BOTH
typedef double cell;
#endif
extern cell table[2];
