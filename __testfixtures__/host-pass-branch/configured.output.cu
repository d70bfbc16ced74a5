template <class T> __device__ T sum(T x) {
#if (__CUDA_ARCH__ >= 800 && !defined(PORTABLE)) || (defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__) && !defined(PORTABLE))
  return __reduce_add_sync(~0u, x);
#elif defined(PORTABLE)
  return x;
#else
  static_assert(sizeof(T) == 0, "needs sm_80");
#endif
}
__global__ void run(int* p) { *p = sum(*p); }

template <class T> __device__ T add(T* p, T x) {
#if __CUDA_ARCH__ >= 600 || (defined(__clang__) && defined(__CUDA__) && !defined(__CUDA_ARCH__))
  T old = atomicAdd(p, x);
#else
  static_assert(sizeof(T) == 4, "double needs sm_60");
  T old = atomicAdd(p, x);
#endif
  return old;
}
__global__ void count(double* p) { p[1] = add(p, 1.0); }
