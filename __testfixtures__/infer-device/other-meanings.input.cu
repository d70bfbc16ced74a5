#if MODE & 4
typedef __float128 Sum;
int width = 3;
#else
typedef double Sum;
enum { width = 3 };
#endif
inline float square(float x) { Sum sum = x; return sum * sum; }
inline float scale(float x) { return x * width; }
__host__ __device__ inline float both(float x) { return square(x) + scale(x); }
__global__ void run(float* p) { *p = both(*p); }
