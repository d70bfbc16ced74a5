#include <hip/hip_runtime.h>
#ifdef __HCC__
#define WAVE 64
#else
#define WAVE 32
#endif
#if WAVE != 32
#error "needs 32 lanes"
#endif
