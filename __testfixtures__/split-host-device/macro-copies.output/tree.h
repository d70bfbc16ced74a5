#if defined(__CUDA_ARCH__)
#if defined(__clang__) && defined(__CUDA__)
#define ON_DEVICE __host__ __device__
#else
#define ON_DEVICE __device__
#endif
#define ON_HOST __host__
#else
#if defined(__clang__) && defined(__CUDA__)
#define ON_DEVICE __host__ __device__
#else
#define ON_DEVICE
#endif
#define ON_HOST
#endif
#define BOTH ON_HOST ON_DEVICE
inline BOTH int parentOf(int node) { return node / 2; }
