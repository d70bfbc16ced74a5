template <class T> struct B { static __device__ T twice(T x) { return 2 * x; } };
template <class T> struct D : B<T> { __device__ T f(T x) { auto g = [](T y) { return twice(y); }; return g(x); } };
__global__ void k(int* p) { *p = D<int>().f(*p); }
