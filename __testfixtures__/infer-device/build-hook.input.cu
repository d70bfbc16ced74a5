#ifndef ON_ZERO
#define ON_ZERO(code) return 0
#endif
#ifndef SWAP
#define SWAP(a, b) { float c = a; a = b; b = c; }
#endif
inline float invert(float x) { if (x == 0) ON_ZERO(1); return 1 / x; }
inline float ratio(float x, float y) { if (x > y) SWAP(x, y); return x / y; }
template <class T> __host__ __device__ T both(T x) { return invert(x) + ratio(x, 2); }
__global__ void run(float* p) { *p = both(*p); }
