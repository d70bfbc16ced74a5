#ifdef __NVCC__
#define BOTH __host__ __device__
#define REAL float
#else
#define BOTH
#define REAL double
#endif
struct Point { REAL x, y; };
void clear(Point* p);
