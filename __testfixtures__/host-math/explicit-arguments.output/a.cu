#include <algorithm>
#include <type_traits>
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif
using namespace std;

long blocks(long n) { return min(n, 65535UL); }
static_assert(is_same<decltype(max<double>(1, 2)), const double&>::value, "std::max");

// The header for max leaves umin a single function.
template <class F> __device__ unsigned fold(F f) { return f(3, 4); }
__global__ void least(unsigned* p) { *p = fold(umin); }
