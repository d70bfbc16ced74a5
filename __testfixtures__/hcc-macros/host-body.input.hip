#include <hip/hip_runtime.h>
#ifdef __HCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

int calls;
BOTH int counted(int x) { return x + ++calls; }
