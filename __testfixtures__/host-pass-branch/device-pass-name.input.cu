#if __CUDA_ARCH__ >= 500 || !defined(LEAN)
__device__ inline int quick(int x) { return x; }
#endif
template <class T> __device__ T pick(T x) {
#if __CUDA_ARCH__ >= 500
  return quick(1) + x;
#elif defined(LEAN)
  return x;
#else
  static_assert(sizeof(T) == 0, "needs sm_50");
#endif
}
__global__ void run(int* p) { *p = pick(*p); }

template <class T> __device__ T tune(T x) {
#if __CUDA_ARCH__ >= 500
#if defined(LEAN) && defined(TUNED)
  x += __CUDA_ARCH__;
#endif
  return x;
#elif defined(LEAN) && defined(TUNED)
  return x;
#else
  static_assert(sizeof(T) == 0, "needs sm_50 to tune");
#endif
}
__global__ void adjust(int* p) { *p = tune(*p); }
