#ifdef __CUDACC__
#define DEVICE __device__
#else
#define DEVICE
#endif
DEVICE double exponent(double x) { return __builtin_logb(x); }
#ifdef __CUDACC__
__global__ void run(double* p) { *p = exponent(*p); }
#endif
