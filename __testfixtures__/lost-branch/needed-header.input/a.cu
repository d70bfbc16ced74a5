#if __CUDACC_VER_MAJOR__ >= 11
#include "kernels.cuh"
#else
inline void squareOnHost(float* p) { *p *= *p; }
#endif
void run(float* p) { square<<<1, 1>>>(p); }
