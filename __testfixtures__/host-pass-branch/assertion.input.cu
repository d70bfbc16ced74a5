template <class T> __device__ T sum(T x) {
#if __CUDA_ARCH__ >= 900
  static_assert(sizeof(T) == 4, "32 bits on Hopper");
  return x + 2;
#elif __CUDA_ARCH__ >= 800
  return x + 1;
#else
  static_assert(sizeof(T) == 8, "only double on old GPUs");
  return x;
#endif
}
#ifdef OTHER
typedef double real;
#else
typedef int real;
#endif
__global__ void run(real* p) { *p = sum(*p); }

// For an old GPU, real may be a type that only the old branch takes.
template <class T> __device__ T low(T x) {
#if __CUDA_ARCH__ >= 500
  return x & 255;
#else
  static_assert(sizeof(T) == 8, "only double is masked on old GPUs");
  return x;
#endif
}
#ifndef OTHER
__global__ void mask(real* p) { *p = low(*p); }
#endif

template <class T> __device__ T logged(T x) {
#if __CUDA_ARCH__ >= 500
  T result = x;
#else
  static_assert(sizeof(T) == 8, "only double is logged on old GPUs");
  T result = x, steps = 5;
#endif
#if __CUDA_ARCH__ < 500 && defined(_LOG)
  result += steps;
#endif
  return result;
}
__global__ void trace(int* p) { *p = logged(*p); }
