#ifdef DEBUG
template <int N, class T> __device__ unsigned depth(int, T& v) { return v.z; }
#else
template <int N, class T> __device__ unsigned depth(int, T v) { return v.z; }
#endif
__global__ void mark(unsigned* p) { *p = depth<1>(0, blockIdx); }
