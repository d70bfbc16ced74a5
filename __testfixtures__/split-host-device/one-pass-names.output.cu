// clang parses both overloads in both passes, so these bodies must be hidden from one.
#ifdef __CUDA_ARCH__
__device__ inline int lane() { return threadIdx.x % 32; }
#define WAIT() __syncwarp()
#else
#include <random>
#define WAIT() (void)0
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int uses_a_function() {
  return 0;
}

__device__ inline int uses_a_function() {
#if defined(__CUDA_ARCH__)
  return lane();
#else
  __builtin_unreachable();
#endif
}
#else
__host__ __device__ inline int uses_a_function() {
#ifdef __CUDA_ARCH__
  return lane();
#else
  return 0;
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int uses_a_header(int seed) {
#if !defined(__CUDA_ARCH__)
  return std::minstd_rand(seed)();
#else
  __builtin_unreachable();
#endif
}

__device__ inline int uses_a_header(int seed) {
  return seed;
}
#else
__host__ __device__ inline int uses_a_header(int seed) {
#ifdef __CUDA_ARCH__
  return seed;
#else
  return std::minstd_rand(seed)();
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline void uses_a_macro(int* p) {
#if !defined(__CUDA_ARCH__)
  WAIT();
#endif
}

__device__ inline void uses_a_macro(int* p) {
#if defined(__CUDA_ARCH__)
  WAIT();
  *p = __CUDA_ARCH__;
#endif
}
#else
__host__ __device__ inline void uses_a_macro(int* p) {
  WAIT();
#ifdef __CUDA_ARCH__
  *p = __CUDA_ARCH__;
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int has_an_error(int x) {
  return x;
}

__device__ inline int has_an_error(int x) {
#if defined(__CUDA_ARCH__)
#if __CUDA_ARCH__ >= 600
  return x + 1;
#else
#error "too old"
#endif
#else
  __builtin_unreachable();
#endif
}
#else
__host__ __device__ inline int has_an_error(int x) {
#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ >= 600
  return x + 1;
#else
#error "too old"
#endif
#else
  return x;
#endif
}
#endif

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int has_no_lowest_branch(int x) {
  return x;
}

__device__ inline int has_no_lowest_branch(int x) {
#if defined(__CUDA_ARCH__)
#if __CUDA_ARCH__ >= 700
  int step = 2;
#elif __CUDA_ARCH__ >= 500
  int step = 1;
#endif
  return x + step;
#else
  __builtin_unreachable();
#endif
}
#else
__host__ __device__ inline int has_no_lowest_branch(int x) {
#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ >= 700
  int step = 2;
#elif __CUDA_ARCH__ >= 500
  int step = 1;
#endif
  return x + step;
#else
  return x;
#endif
}
#endif

inline int host_only(int x) { return x - 1; }

#if defined(__clang__) && defined(__CUDA__)
__host__ inline int old_devices_share_the_host_branch(int x) {
  return host_only(x);
}

__device__ inline int old_devices_share_the_host_branch(int x) {
#if defined(__CUDA_ARCH__)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 500
  return x;
#else
  return host_only(x);
#endif
#else
  __builtin_unreachable();
#endif
}
#else
__host__ __device__ inline int old_devices_share_the_host_branch(int x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 500
  return x;
#else
  return host_only(x);
#endif
}
#endif

__host__ __device__ inline void all(int* p) {
  uses_a_macro(p);
  p[1] = uses_a_function() + uses_a_header(p[2]) + has_an_error(p[3]) + has_no_lowest_branch(p[4]) +
         old_devices_share_the_host_branch(p[5]);
}
__global__ void kernel(int* p) { all(p); }
void on_host(int* p) { all(p); }
