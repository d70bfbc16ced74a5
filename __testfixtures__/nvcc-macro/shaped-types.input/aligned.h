#ifdef __NVCC__
#define BOTH __host__ __device__
#define ALIGNED(n) __align__(n)
#else
#define BOTH
#define ALIGNED(n)
#endif
struct ALIGNED(16) Point { float x, y, z; };
void clear(Point* p);
