#ifdef __CUDA_ARCH__
#ifdef _SHARED_SIZES
const int words = 2, limbs = 1;
#endif
struct Wide {
#ifndef _SHARED_SIZES
  static const int words = 2;
#endif
  enum {
    none,
#ifndef _SHARED_SIZES
    limbs,
#endif
  };
  __device__ int last(int words = words) { return words - 1; }
  __device__ int top(int limbs = limbs) { return limbs - 1; }
};
#endif
