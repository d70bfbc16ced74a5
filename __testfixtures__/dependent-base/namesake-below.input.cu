struct Other { __device__ int seed() { return 1; } };
template <class B> struct D : B { __device__ int get() { return seed(); } };
__device__ int seed() { return 9; }
__global__ void k(D<Other>* d, int* p) { *p = d->get(); }
