__device__ inline float fast(float x){ return x; }
template <int N> struct Scale { float by; __device__ Scale(float x) : by(x * N) {} };
#ifdef SPECIAL
template <> __device__ inline Scale<1>::Scale(float x) : by(fast(x)) {}
__global__ void one(float* p){ *p = Scale<1>(*p).by; }
#endif
template <class S> __global__ void apply(S s, float* p) { *p *= s.by; }
template <int N> void start(float* p) { const Scale<N> s(2); apply<<<1, 1>>>(s, p); }
void twice(float* p) { start<2>(p); }
