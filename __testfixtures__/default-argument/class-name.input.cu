#ifdef __CUDA_ARCH__
template <int N> struct Wide {
  static const int words = N / 32;
  __device__ int last(int words = words) { return words - 1; }
};

#ifndef LONG
struct Short {
#else
struct Long {
#endif
  static const int limbs = 2;
  __device__ int last(int limbs = limbs) { return limbs - 1; }
};
#endif
