#ifndef __CUDA_ARCH__
inline int widened(int x) { return x + 1; }
#else
__device__ inline int widened(int x) { return __popc(x); }
#endif

#if defined(USE_GPU) && defined(__CUDA_ARCH__)
#define STEP 2
template <class T> __device__ T stubbed(T value) { return value + STEP; }
#endif

#if !(defined(USE_GPU) && defined(__CUDA_ARCH__))
template <class T> T stubbed(T value) { return value + 3; }
#endif

#ifdef __CUDA_ARCH__
__host__ __device__ inline int copied(int x) { return __clz(x); }
#else
__host__ __device__ inline int copied(int x) { return x - 1; }
#endif

__global__ void kernel(int* p) { *p = widened(*p) + stubbed(*p) + copied(*p); }
int on_host(int x) { return widened(x) + stubbed(x) + copied(x); }

#ifdef __CUDA_ARCH__
#define CALLABLE __host__ __device__
#define EITHER __device__ __forceinline__
#else
#define CALLABLE
#define EITHER inline
#endif
CALLABLE int by_macro(int x) { return x + 4; }
EITHER int one_side_at_a_time(int x) { return x + 5; }

#ifdef __CUDA_ARCH__
__device__
#else
__host__
#endif
int by_signature(int x) { return x + 6; }

__global__ void marked(int* p) { *p = by_macro(*p) + one_side_at_a_time(*p) + by_signature(*p); }
int marked_on_host(int x) { return by_macro(x) + one_side_at_a_time(x) + by_signature(x); }

#if __CUDA_ARCH__ >= 700
__device__ inline int rung(int x) { return x + 7; }
#elif defined(__CUDA_ARCH__)
__device__ inline int rung(int x) { return x + 8; }
#else
inline int rung(int x) { return x + 9; }
#endif

int announced(int x);
#ifdef __CUDA_ARCH__
__device__ int announced(int x) { return __ffs(x); }
#else
int announced(int x) { return x + 10; }
#endif

__global__ void more(int* p) { *p = rung(*p) + announced(*p); }
int more_on_host(int x) { return rung(x) + announced(x); }

#ifdef __CUDA_ARCH__
__device__ inline int by_lambda(int x) { return [=] { return x + 11; }(); }
#else
inline int by_lambda(int x) { return [=] { return x + 12; }(); }
#endif

__global__ void with_lambda(int* p) { *p = by_lambda(*p); }
int with_lambda_on_host(int x) { return by_lambda(x); }
