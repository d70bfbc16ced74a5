template <class T> __device__ T sum(T x) {
#if __CUDA_ARCH__ >= 800 && !defined(PORTABLE)
  return __reduce_add_sync(~0u, x);
#elif defined(PORTABLE)
  return x;
#else
  static_assert(sizeof(T) == 0, "needs sm_80");
#endif
}
__global__ void run(int* p) { *p = sum(*p); }
