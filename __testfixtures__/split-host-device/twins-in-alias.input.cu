#ifdef __CUDA_ARCH__
__device__ inline float fast(float x) { return __expf(x); }
#else
inline double fast(float x) { return __builtin_exp(x); }
#endif
using acc_t = decltype(fast(0.f));
__host__ __device__ inline float f(float x) { acc_t a = fast(x); return a / 3 + sizeof(a); }
__global__ void k(float* p) { *p = f(*p); }
