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

// Only a flag of the host compiler's leads to these instructions.
#ifdef __BMI2__
#define LOW_BITS(x, n) asm("bzhi %1, %0, %0" : "+r"(x) : "r"(n) : "cc")
#else
#define LOW_BITS(x, n) x &= (1u << n) - 1
#endif
inline unsigned low(unsigned x) { LOW_BITS(x, 4); return x; }
inline unsigned ones(unsigned x) {
#ifdef __POPCNT__
  asm("popcnt %1, %0" : "=r"(x) : "rm"(x));
#endif
  return x;
}
__host__ __device__ inline unsigned bits(unsigned x) { return low(x) + ones(x); }
__global__ void count(unsigned* p) { *p = bits(*p); }
