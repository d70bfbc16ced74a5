#ifdef QUIET
#define trace(x) ((void)0)
#endif
template <class T> __device__ T step(T x) { trace(x); return x + 1; }
#ifndef QUIET
#include "trace.cuh"
#endif
__global__ void run(int* p) { *p = step(*p); }
