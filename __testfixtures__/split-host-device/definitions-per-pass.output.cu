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

#ifdef __CUDA_ARCH__
#define CALLABLE __host__ __device__
#if defined(__clang__) && defined(__CUDA__)
#define EITHER __host__ __device__ __forceinline__
#else
#define EITHER __device__ __forceinline__
#endif
#else
#if defined(__clang__) && defined(__CUDA__)
#define CALLABLE __host__ __device__
#else
#define CALLABLE
#endif
#if defined(__clang__) && defined(__CUDA__)
#define EITHER __host__ __device__ inline
#else
#define EITHER inline
#endif
#endif
CALLABLE int by_macro(int x) { return x + 4; }
EITHER int one_side_at_a_time(int x) { return x + 5; }

#if defined(__clang__) && defined(__CUDA__)
__host__ __device__
#else
#ifdef __CUDA_ARCH__
__device__
#else
__host__
#endif
#endif
int by_signature(int x) { return x + 6; }

__global__ void marked(int* p) { *p = by_macro(*p) + one_side_at_a_time(*p) + by_signature(*p); }
int marked_on_host(int x) { return by_macro(x) + one_side_at_a_time(x) + by_signature(x); }

#if __CUDA_ARCH__ >= 700
__device__ inline int rung(int x) { return x + 7; }
#if defined(__clang__) && defined(__CUDA__) && defined(__CUDA_ARCH__)
inline int rung(int) { __builtin_unreachable(); }
#endif
#elif defined(__CUDA_ARCH__)
__device__ inline int rung(int x) { return x + 8; }
#if defined(__clang__) && defined(__CUDA__) && defined(__CUDA_ARCH__)
inline int rung(int) { __builtin_unreachable(); }
#endif
#else
inline int rung(int x) { return x + 9; }
#if defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__)
__device__ inline int rung(int) { __builtin_unreachable(); }
#endif
#endif

int announced(int x);
#if defined(__CUDA_ARCH__) || (defined(__clang__) && defined(__CUDA__))
__device__ int announced(int x) { return __ffs(x); }
#endif
#if !defined(__CUDA_ARCH__) || (defined(__clang__) && defined(__CUDA__))
int announced(int x) { return x + 10; }
#endif

__global__ void more(int* p) { *p = rung(*p) + announced(*p); }
int more_on_host(int x) { return rung(x) + announced(x); }

#ifdef __CUDA_ARCH__
__device__ inline int by_lambda(int x) { return [=] { return x + 11; }(); }
#if defined(__clang__) && defined(__CUDA__) && defined(__CUDA_ARCH__)
inline int by_lambda(int) { __builtin_unreachable(); }
#endif
#else
inline int by_lambda(int x) { return [=] { return x + 12; }(); }
#if defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__)
__device__ inline int by_lambda(int) { __builtin_unreachable(); }
#endif
#endif

__global__ void with_lambda(int* p) { *p = by_lambda(*p); }
int with_lambda_on_host(int x) { return by_lambda(x); }
