__device__ int twice(int x) { return 2 * x; }
template <auto F> __global__ void apply(int* p) { *p = F(*p); }
template <auto F> void start(int* p) { apply<F><<<1, F == &twice ? 64 : 32>>>(p); }
void run(int* p) { start<twice>(p); }

#if defined(STRICT) && defined(CHECKED)
typedef int (*Step)(int) noexcept;
int (*hook)(int);
#define thrice hook
#else
typedef int (*Step)(int);
#endif
__device__ int thrice(int x);
template <Step F> int width() { return F == twice ? 64 : 32; }
template <int (*F)(int)> int height() { return F == thrice ? 64 : 32; }
#ifndef STRICT
int area() { return width<twice>() * height<thrice>(); }
#endif
