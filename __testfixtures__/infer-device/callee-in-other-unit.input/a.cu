#include "ease.h"
inline float smooth(float x) { return ease(x) * x; }
template <class T> __host__ __device__ T shade(T x) { return smooth(x); }
__global__ void run(float* p) { *p = shade(*p); }
