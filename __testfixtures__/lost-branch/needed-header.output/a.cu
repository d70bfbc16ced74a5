#if __CUDACC_VER_MAJOR__ >= 11 || (defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11000)
#include "kernels.cuh"
#else
inline void squareOnHost(float* p) { *p *= *p; }
#endif
void run(float* p) { square<<<1, 1>>>(p); }
