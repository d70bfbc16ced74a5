// What nvcc has and clang lacks: a __reduce_add_sync that returns an int for an int.
// Written by clangify. Other compilers see nothing here.
#if defined(__clang__) && defined(__CUDA__) && !defined(CLANGIFY_SIGNED_SUM_H)
#define CLANGIFY_SIGNED_SUM_H

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
// enable_if makes it win over another function with the same parameters.
extern "C++" {
static __device__ inline int __reduce_add_sync(unsigned mask, int value) __attribute__((enable_if(true, ""), enable_if(true, ""))) {
  return static_cast<int>(__reduce_add_sync(mask, static_cast<unsigned>(value)));
}
}
#endif
#endif
