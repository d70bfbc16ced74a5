#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#define LEVEL 2
#define AT_LEAST(level) (LEVEL >= level)
#ifdef __CUDA_ARCH__
#undef LEVEL
#define LEVEL 0
#endif
namespace simd {
#if AT_LEAST(2)
inline void widen(int*) {}
#endif
}
template <class T> void load(T* p) { simd::widen(p); }
