#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
__device__ inline int top(int x) { asm("bfind.s32 %0, %0;" : "+r"(x)); return x; }
template <class T> __host__ __device__ T both(T x) { return top(x); }
struct Bits { int v; };
__device__ inline int operator~(Bits bits) { return top(bits.v); }
template <int N> struct Finder { __device__ int operator()(int x) const { return top(x); } };
typedef Finder<1> First;
template <int (*F)(int)> __device__ int twice(int x) { return F(F(x)); }
#define UNARY(name, op) __device__ inline int name(int x) { asm(op " %0, %0;" : "+r"(x)); return x; }
UNARY(reversed, "brev.b32")
#define PASTED(op) __device__ inline int ptx_##op(int x) { asm(#op ".b32 %0, %0;" : "+r"(x)); return x; }
PASTED(clz)
__host__ __device__ inline int barrier(int x) { asm volatile("" ::: "memory"); return x; }
__host__ __device__ inline int by_both(int x) {
#ifdef __CUDA_ARCH__
  return both(x);
#else
  return x;
#endif
}
__host__ __device__ inline int by_operator(int x) {
#ifdef __CUDA_ARCH__
  return ~Bits{x};
#else
  return x;
#endif
}
__host__ __device__ inline int by_alias(int x) {
#ifdef __CUDA_ARCH__
  return First()(x);
#else
  return x;
#endif
}
__host__ __device__ inline int by_object(int x, First find) {
#ifdef __CUDA_ARCH__
  return find(x);
#else
  return x;
#endif
}
__host__ __device__ inline int by_argument(int x) {
#ifdef __CUDA_ARCH__
  return twice<top>(x);
#else
  return x;
#endif
}
__host__ __device__ inline int by_macro(int x) {
#ifdef __CUDA_ARCH__
  return reversed(x);
#else
  return x;
#endif
}
__host__ __device__ inline int by_pasting(int x) {
#ifdef __CUDA_ARCH__
  return ptx_clz(x);
#else
  return x;
#endif
}
__host__ __device__ inline int plain(int x, int top) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return barrier(x) + top;
#else
  return x;
#endif
}
