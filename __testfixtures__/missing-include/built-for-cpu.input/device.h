#ifdef __CUDACC__
#define DEVICE __device__
#else
#define DEVICE
#endif
