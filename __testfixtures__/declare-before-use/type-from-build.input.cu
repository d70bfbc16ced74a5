#ifndef REAL
#define REAL float
#endif
namespace g { struct V { float x; }; }
template <class T> __device__ float twice(T x) { return x * 2; }
typedef int fixed;
__device__ float operator*(g::V a, REAL b) { return a.x * b; }
__global__ void k(float* p, g::V v) { *p = twice(v); }
