#include "base.h"
template <class T> struct Walk : Base<T> {
  __device__ int go() { return step(T()); }
};
__global__ void run(int* p) { *p = Walk<int>().go(); }
