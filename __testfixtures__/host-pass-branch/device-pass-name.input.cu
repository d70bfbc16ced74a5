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
