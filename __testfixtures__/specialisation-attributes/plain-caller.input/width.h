#ifndef __CUDACC__
#define __device__
#endif
template <int N> __device__ int width();
