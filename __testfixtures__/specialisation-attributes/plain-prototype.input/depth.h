#ifndef __CUDACC__
#define __device__
#endif
template <int N> __device__ int depth();
#ifndef __CUDACC__
inline int first() { return depth<1>(); }
#endif
