// What nvcc has and clang lacks: intrinsics that host functions name in the device pass alone.
// Written by clangify. Other compilers see nothing here.
#if defined(__clang__) && defined(__CUDA__) && !defined(CLANGIFY_HOST_CALLERS_H)
#define CLANGIFY_HOST_CALLERS_H

// The device pass generates no code for host functions, so these need no bodies.
// As templates they lose to clang's own functions, and to the project's, wherever those can be called.
#ifdef __CUDA_ARCH__
extern "C++" {
template <class = void> __host__ unsigned __byte_perm(unsigned, unsigned, unsigned);
template <class = void> __host__ unsigned __funnelshift_l(unsigned, unsigned, unsigned);
template <class = void> __host__ unsigned __funnelshift_lc(unsigned, unsigned, unsigned);
template <class = void> __host__ unsigned __funnelshift_r(unsigned, unsigned, unsigned);
template <class = void> __host__ unsigned __funnelshift_rc(unsigned, unsigned, unsigned);
template <class = void> __host__ int __popc(unsigned);
template <class = void> __host__ int __popcll(unsigned long long);
template <class = void> __host__ int __clz(int);
template <class = void> __host__ int __clzll(long long);
template <class = void> __host__ int __ffs(int);
template <class = void> __host__ int __ffsll(long long);
template <class = void> __host__ unsigned __brev(unsigned);
template <class = void> __host__ unsigned long long __brevll(unsigned long long);
template <class = void> __host__ int __mulhi(int, int);
template <class = void> __host__ unsigned __umulhi(unsigned, unsigned);
template <class = void> __host__ long long __mul64hi(long long, long long);
template <class = void> __host__ unsigned long long __umul64hi(unsigned long long, unsigned long long);
template <class = void> __host__ int __mul24(int, int);
template <class = void> __host__ unsigned __umul24(unsigned, unsigned);
template <class = void> __host__ int __float_as_int(float);
template <class = void> __host__ unsigned __float_as_uint(float);
template <class = void> __host__ float __int_as_float(int);
template <class = void> __host__ float __uint_as_float(unsigned);
template <class = void> __host__ long long __double_as_longlong(double);
template <class = void> __host__ double __longlong_as_double(long long);
template <class = void> __host__ double __hiloint2double(int, int);
template <class = void> __host__ int __double2hiint(double);
template <class = void> __host__ int __double2loint(double);
template <class = void> __host__ float __saturatef(float);
template <class = void> __host__ float __fdividef(float, float);
template <class = void> __host__ float __fadd_rn(float, float);
template <class = void> __host__ double __dadd_rn(double, double);
template <class = void> __host__ float __fsub_rn(float, float);
template <class = void> __host__ double __dsub_rn(double, double);
template <class = void> __host__ float __fmul_rn(float, float);
template <class = void> __host__ double __dmul_rn(double, double);
template <class = void> __host__ float __fdiv_rn(float, float);
template <class = void> __host__ double __ddiv_rn(double, double);
template <class = void> __host__ float __fmaf_rn(float, float, float);
template <class = void> __host__ double __fma_rn(double, double, double);
}
#endif
#endif
