#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <cstdlib>
BOTH float jitter(float x) { return x + rand() % 2; }
