#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#ifdef __NVCC__
#define GPU_BUILD 1
#define BOTH __host__ __device__
#else
#define BOTH
#endif
BOTH inline int twice(int x) { return 2 * x; }
#ifdef GPU_BUILD
void wait() { cudaDeviceSynchronize(); }
#endif
