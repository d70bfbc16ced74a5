#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
CLANGIFY_HOST_DEVICE inline int geo::area(int side) { return side * side; }
