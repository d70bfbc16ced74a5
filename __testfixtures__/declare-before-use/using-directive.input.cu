namespace g { struct V { float x; }; }
namespace wide { typedef double real; }
namespace slim { typedef float real; }
#ifndef ALT
using namespace slim;
#endif
template <class T> __device__ float twice(T x) { return x * 2.f; }
#ifdef ALT
using namespace wide;
#endif
__device__ float operator*(g::V a, real b) { return a.x * b; }
__global__ void k(float* p, g::V v) { *p = twice(v); }
