#include <hip/hip_runtime.h>
#ifdef __HCC__
#define DEVICE __device__
#else
#define DEVICE
#endif
DEVICE inline int square(int x) { return x * x; }
int area(int side) { return square(side); }
