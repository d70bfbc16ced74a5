template <class T> struct B { __device__ static int depth(int) { return 4; } };
#ifdef STATELESS
#define METHOD static
#else
#define METHOD
#endif
template <class T> struct D : B<T> { METHOD __device__ int get(T x) { return depth(x); } };
__global__ void k(D<int>* d, int* p) { *p = d->get(*p); }
