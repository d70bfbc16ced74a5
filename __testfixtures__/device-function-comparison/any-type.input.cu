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

#ifdef _BY_ADDRESS
typedef const void* Handle;
int once;
#else
typedef int (*Handle)(int);
__device__ int once(int x);
#endif
template <Handle F> int depth() { return F == twice ? 64 : 32; }
#ifndef _BY_ADDRESS
template <int (*F)(int)> int count() { return F == once ? 64 : 32; }
int volume() { return depth<twice>() * count<once>(); }
#endif

#ifdef _FIXED
#define value 21
#endif
template <int (*F)(int)> int rank() { return F == twice ? 2 : 1; }
int order() { return rank<twice>(); }
