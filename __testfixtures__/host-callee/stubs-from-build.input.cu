// Also built with g++ -x c++ -D__global__= -D__device__=.
template <int N> struct Scale { float by; __device__ Scale(float x) : by(x * N) {} };
template <int N> float factor() { return Scale<N>(2).by; }
float six() { return factor<3>(); }
__global__ void k(float* p) { *p *= Scale<2>(*p).by; }
void run(float* p) {
#ifdef __CUDACC__
  k<<<1, 1>>>(p);
#else
  k(p);
#endif
}
