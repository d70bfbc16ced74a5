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
