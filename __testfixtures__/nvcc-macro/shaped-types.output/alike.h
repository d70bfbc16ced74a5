#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#define BOTH __host__ __device__
#define WIDE(n) __align__(n)
#define ONLY __restrict__
#else
#define BOTH
#define WIDE(bytes) __attribute__((aligned(bytes)))
#define ONLY
#endif
struct WIDE(16) Point { float* ONLY x; };
void clear(Point* p);
