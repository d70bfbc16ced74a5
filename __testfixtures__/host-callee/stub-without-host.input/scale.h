#ifndef __CUDACC__
#define __device__
#endif
template <class T> struct Scale { T by; __device__ Scale(T x) : by(x) {} };
