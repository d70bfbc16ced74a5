#if !defined(__CUDA_ARCH__) || (defined(__clang__) && defined(__CUDA__))
inline int widened(int x) { return x + 1; }
#endif
#if defined(__CUDA_ARCH__) || (defined(__clang__) && defined(__CUDA__))
__device__ inline int widened(int x) { return __popc(x); }
#endif

#if defined(USE_GPU) && defined(__CUDA_ARCH__)
#define STEP 2
template <class T> __device__ T stubbed(T value) { return value + STEP; }
#endif

#if !(defined(USE_GPU) && defined(__CUDA_ARCH__)) || (defined(__clang__) && defined(__CUDA__))
template <class T> T stubbed(T value) { return value + 3; }
#if defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__)
template <class T> __device__ T stubbed(T) { __builtin_unreachable(); }
#endif
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int copied(int x) { return x - 1; }
__device__ inline int copied(int x) { return __clz(x); }
#else
#ifdef __CUDA_ARCH__
__host__ __device__ inline int copied(int x) { return __clz(x); }
#else
__host__ __device__ inline int copied(int x) { return x - 1; }
#endif
#endif

__global__ void kernel(int* p) { *p = widened(*p) + stubbed(*p) + copied(*p); }
int on_host(int x) { return widened(x) + stubbed(x) + copied(x); }
