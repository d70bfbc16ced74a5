template <int N> __device__ int width();
template <> __host__ __device__ int width<1>() { return 8; }
