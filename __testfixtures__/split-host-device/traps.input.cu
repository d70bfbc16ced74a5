#include <cstdlib>

__host__ __device__ inline int above_a_line_number() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
__global__ void line(int* p) { *p = __LINE__; }

struct Lock {
  int* flag;
  __host__ __device__ ~Lock() {
#ifdef __CUDA_ARCH__
  atomicExch(flag, 0);
#else
  *flag = 0;
#endif
}
};

struct Base {
  __host__ __device__ virtual int id() const { return 0; }
};
struct Derived : Base {
  __host__ __device__ int id() const {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
};

__host__ __device__ constexpr int width() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}

template <class T> __host__ __device__ int rank() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
template __host__ __device__ int rank<char>();

struct Seed {
  int value;
  __host__ __device__ Seed() {
#ifdef __CUDA_ARCH__
  value = 1;
#else
  value = 2;
#endif
}
};
struct Holder { Seed seed; };

__host__ __device__ inline int passed_on() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}
template <int (*F)()> __global__ void call(int* p) { *p = F(); }
void launch(int* p) { call<passed_on><<<1, 1>>>(p); }

inline int host_only() { return std::rand(); }
__host__ __device__ inline int never_on_the_device() {
  host_only();
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}

template <class F> __host__ __device__ int apply(F f) {
#ifdef __CUDA_ARCH__
  return f(1);
#else
  return f(2);
#endif
}

__host__ __device__ inline auto deduced() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

__host__ __device__ inline int defines() {
#define INSIDE 1
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}

#define DECLARE(T) __host__ __device__ T by_macro();
DECLARE(int)
__host__ __device__ int by_macro() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}

template <class F> __host__ __device__ int forward_to(F f) { return apply(f); }
struct Step { int operator()(int x) const { return x; } };
int with_a_host_functor() { return forward_to(Step()); }

__host__ __device__ inline float never_on_the_host(float x) {
#ifdef __CUDA_ARCH__
  x = __saturatef(x);
#endif
  return max(x, 0.5f);
}

template <class F> __host__ __device__ void both_bins(F f) { f(0), f(1); }
__host__ __device__ inline void deposit(int* bins) {
  both_bins([&](int i) {
#ifdef __CUDA_ARCH__
    atomicAdd(bins + i, 1);
#else
    bins[i] += 1;
#endif
  });
}

__host__ __device__ inline int lanes() {
#ifdef __CUDA_ARCH__
  struct Width { __host__ __device__ static int get() { return 32; } };
#else
  struct Width { __host__ __device__ static int get() { return 1; } };
#endif
  return Width::get();
}
#define EACH_BIN(statement) both_bins([&](int i) { statement; })
__host__ __device__ inline void deposit_by_macro(int* bins) {
#ifdef __CUDA_ARCH__
  EACH_BIN(atomicAdd(bins + i, 1));
#else
  EACH_BIN(bins[i] += 1);
#endif
}
