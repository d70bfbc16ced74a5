#include <hip/hip_runtime.h>
#ifdef __HCC__
#define WAVE 64
#else
#define WAVE 32
#endif
const int WAVES = 256 / WAVE;
int first[WAVES] = {1, 2, 3, 4, 5, 6, 7, 8};
