#ifdef ALT
#define REAL double
#else
#define REAL float
#endif
#pragma push_macro("REAL")
#undef REAL
#define REAL float
struct Ray;
template <int N> __device__ void adv(Ray* r) { r->t += N; }
#pragma pop_macro("REAL")
struct Ray { REAL t; };
__global__ void k(Ray* r) { adv<2>(r); }
