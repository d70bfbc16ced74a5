#include <hip/hip_runtime.h>
template <class T> __global__ void fill(T* p) { *p = 1; }
#ifndef __HCC_ACCELERATOR__
void run(float* p) { fill<<<1, 1>>>(p); }
#endif
