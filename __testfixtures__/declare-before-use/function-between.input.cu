namespace g { struct V { float x; }; }
__device__ float widen(float);
template <class T> __device__ float twice(T x) { return x * 2.f; }
#ifdef WIDE
__device__ double widen(int);
#endif
__device__ auto operator*(g::V a, float b) -> decltype(widen(1)) { return a.x * b; }
__global__ void k(float* p, g::V v) { *p = twice(v); }
