struct Packed { unsigned bits; };

#ifdef __CUDA_ARCH__
typedef Packed state;
#else
typedef unsigned state;
#endif

__host__ __device__ inline unsigned next(state s) {
#if __CUDA_ARCH__ >= 500
  return s.bits + 1;
#else
  return s + 1;
#endif
}
