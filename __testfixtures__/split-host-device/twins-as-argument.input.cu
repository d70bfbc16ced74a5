#ifdef __CUDA_ARCH__
__device__ inline int bits(unsigned x) { return __popc(x); }
#else
inline int bits(unsigned x) { return __builtin_popcount(x); }
#endif
template <class F> __host__ __device__ int apply(F f, unsigned x) { return f(x); }
__host__ __device__ inline int g(unsigned x) { return apply(bits, x); }
__global__ void k(int* p) { *p = g(*p); }
int h(int x) { return g(x); }
