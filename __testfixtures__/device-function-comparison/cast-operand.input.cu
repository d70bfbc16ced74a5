__device__ int twice(int x) { return 2 * x; }
typedef int (*Step)(int);
template <Step F> __global__ void apply(int* p) { *p = F(*p); }
template <Step F> void start(int* p) { apply<F><<<1, (Step)F == twice ? 64 : 32>>>(p); }
void run(int* p) { start<twice>(p); }
