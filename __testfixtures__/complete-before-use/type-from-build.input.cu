#ifndef REAL
#define REAL float
#endif
struct Ray;
template <int N> __device__ void adv(Ray* r) { r->t += N; }
typedef int fixed;
struct Ray { REAL t; };
__global__ void k(Ray* r) { adv<2>(r); }
