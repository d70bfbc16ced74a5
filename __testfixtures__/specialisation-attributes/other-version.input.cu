#if MODE & 4
template <int N> __device__ int width() { return 0; }
#else
template <int N> __host__ __device__ int width() { return 0; }
#endif
template <> __device__ int width<1>() { return 8; }
