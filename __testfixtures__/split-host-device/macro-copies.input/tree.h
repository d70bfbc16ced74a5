#if defined(__CUDA_ARCH__)
#define ON_DEVICE __device__
#define ON_HOST __host__
#else
#define ON_DEVICE
#define ON_HOST
#endif
#define BOTH ON_HOST ON_DEVICE
inline BOTH int parentOf(int node) { return node / 2; }
