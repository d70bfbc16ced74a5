struct Range { unsigned umin; };
template <class F> __device__ unsigned fold(F f) { return f(3, 4); }
#define REDUCER umin
#ifdef FOLD
__global__ void least(unsigned* p) { *p = fold(REDUCER); }
#else
unsigned least(unsigned n) { return umin(n, 2); }
#endif
