#ifdef ALT
#define REAL double
#else
#define REAL float
#endif
#pragma push_macro("REAL")
#undef REAL
#define REAL float
namespace g { struct V { float x; }; }
template <class T> __device__ float twice(T x) { return x * 2.f; }
#pragma pop_macro("REAL")
__device__ float operator*(g::V a, REAL b) { return a.x * b; }
__global__ void k(float* p, g::V v) { *p = twice(v); }
