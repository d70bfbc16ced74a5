#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
#ifdef USE_HIP
#include <hip/hip_runtime.h>
#endif
CLANGIFY_HOST_DEVICE inline int twice(int x) { return 2 * x; }
int main() { return twice(0); }
