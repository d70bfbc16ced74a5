template <class T> __device__ T sum(T x) {
#if __CUDA_ARCH__ >= 700
#if defined(OTHER) && __CUDA_ARCH__ < 800
#error "OTHER needs sm_80"
#endif
  return x;
#else
#ifndef OTHER
  static_assert(sizeof(T) == 0, "needs sm_70");
#endif
  return 0;
#endif
}
__global__ void run(int* p) { *p = sum(*p); }

// The host's counter would move.
template <class T> __device__ T tagged(T x) {
#if __CUDA_ARCH__ >= 700
  return x + __COUNTER__;
#else
  static_assert(sizeof(T) == 0, "needs sm_70");
#endif
}
__global__ void tag(int* p) { *p = tagged(*p); }
