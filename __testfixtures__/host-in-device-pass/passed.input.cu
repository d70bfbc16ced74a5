#ifdef __CUDA_ARCH__
#define COUNT __popc
#else
#define COUNT __builtin_popcount
#endif
int weight(unsigned word) { return COUNT(word); }

template <class F> __device__ int apply(F f, unsigned word) { return f(word); }
#ifdef REVERSED
__global__ void reverse(unsigned* p) { *p = apply(__brev, *p); }
#endif
