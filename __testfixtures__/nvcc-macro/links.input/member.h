#ifdef __NVCC__
#define BOTH __host__ __device__
typedef float real;
#else
#define BOTH
typedef double real;
#endif
struct Body { real x, y; void init(); };
