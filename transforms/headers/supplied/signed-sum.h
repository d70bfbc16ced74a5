#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
// enable_if makes it win over another function with the same parameters.
extern "C++" {
static __device__ inline int __reduce_add_sync(unsigned mask, int value) __attribute__((enable_if(true, ""), enable_if(true, ""))) {
  return static_cast<int>(__reduce_add_sync(mask, static_cast<unsigned>(value)));
}
}
#endif
