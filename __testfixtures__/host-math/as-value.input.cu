template <class F> __device__ unsigned fold(F f) { return f(3, 4); }
#ifdef FOLD
__global__ void least(unsigned* p) { *p = fold(umin); }
#else
int least(int n) { return min(n, 2); }
#endif
