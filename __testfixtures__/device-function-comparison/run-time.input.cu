__device__ int twice(int x) { return 2 * x; }
template <int (*F)(int)> __global__ void apply(int* p) { *p = F(*p); }
#ifndef __CUDACC_RTC__
template <int (*F)(int)> void start(int* p) { apply<F><<<1, F == twice ? 64 : 32>>>(p); }
void run(int* p) { start<twice>(p); }
#endif
