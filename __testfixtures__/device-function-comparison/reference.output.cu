#if defined(__clang__) && defined(__CUDA__)
#include <type_traits>
#endif
__device__ int twice(int x) { return 2 * x; }
typedef int (&Op)(int);
template <Op F> __global__ void apply(int* p) { *p = F(*p); }
template <Op F> void start(int* p) { apply<F><<<1,
#if defined(__clang__) && defined(__CUDA__)
(::std::is_same<::std::integral_constant<decltype(F), F>, ::std::integral_constant<decltype(F), twice>>::value)
#else
F == twice
#endif
? 64 : 32>>>(p); }
void run(int* p) { start<twice>(p); }
