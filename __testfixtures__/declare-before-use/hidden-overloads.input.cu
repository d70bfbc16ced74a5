struct Tag {};
__device__ int scale(Tag) { return 0; }
namespace real { __device__ float scale(float x) { return x * 3; } }
template <class T> __device__ T scaled(T x) { return scale(x); }
__device__ int scale(int x) { return x * 2; }
using real::scale;

#define SHIFT(T) __device__ T shift(T x) { return x + 3; }
template <class T> __device__ T shifted(T x) { return shift(x); }
__device__ int shift(int x) { return x + 2; }
SHIFT(float)

__global__ void run(float* p, int n) { *p = scaled(n) + shifted(*p); }
