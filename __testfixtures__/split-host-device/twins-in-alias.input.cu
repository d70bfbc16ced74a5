#ifdef __CUDA_ARCH__
__device__ inline float fast(float x) { return __expf(x); }
#else
inline double fast(float x) { return __builtin_exp(x); }
#endif
using acc_t = decltype(fast(0.f));
__host__ __device__ inline float f(float x) { acc_t a = fast(x); return a / 3 + sizeof(a); }
__global__ void k(float* p) { *p = f(*p); }

// The device would get the host's answer, though only kernels and host functions call these.
#ifdef __CUDA_ARCH__
__device__ inline int take() noexcept { return 1; }
#else
inline int take() noexcept(false) { return 0; }
#endif
constexpr bool is_safe = noexcept(take());
__global__ void taking(int* p) { *p = take() + is_safe; }

// So would std::invoke_result.
struct Scale {
#ifdef __CUDA_ARCH__
  __device__ float operator()(int x) const { return x; }
#else
  double operator()(int x) const { return x; }
#endif
};
