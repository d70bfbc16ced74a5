struct Base {
__host__ __device__ int hidden(int x) const {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
__host__ __device__ int operator()(int x) const {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
#if defined(__clang__) && defined(__CUDA__)
__host__ int inherited(int x) const {
  return x + 100;
}

__device__ int inherited(int x) const {
  return __popc(x);
}
#else
__host__ __device__ int inherited(int x) const {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
#endif
};
struct Derived : Base {
  using Base::hidden;
  using Base::inherited;
  using Base::operator();
  __host__ __device__ int hidden(int) const { return 7; }
  __host__ __device__ int operator()(int) const { return 8; }
};

__host__ __device__ inline int half(int x) {
#ifdef __CUDA_ARCH__
  return __popc(x);
#else
  return x + 100;
#endif
}
inline double half(double x) { return x / 2; }
#pragma nv_exec_check_disable
template <class T> __host__ __device__ auto halved(T x) { return half(x); }

__host__ __device__ inline auto real(int x) {
#ifdef __CUDA_ARCH__
  return 1.0f * x;
#else
  return 1.0 * x;
#endif
}
constexpr int width = sizeof(real(1));

template <class T> __global__ void kernel(T* p) { *p = Derived().hidden(*p) + Derived()(*p) + Derived().inherited(*p) + width; }
void start(double* p) { kernel<<<1, 1>>>(static_cast<decltype(halved(1.0))*>(p)); }
