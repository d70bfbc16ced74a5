#if !defined(__CUDA_ARCH__) || (__CUDA_ARCH__ >= 350 && defined(WITH_RUNTIME))
#define HAS_RUNTIME
#define API __host__ __device__
#else
#define API __host__
#endif

API inline int lane() {
#ifdef __CUDA_ARCH__
  return threadIdx.x % 32;
#else
  return 0;
#endif
}

// Wherever this is for both sides, both take the same branch.
API inline int devices() {
#ifdef HAS_RUNTIME
  return 1;
#else
  return -1;
#endif
}

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define AMPERE_API __host__ __device__
#else
#define AMPERE_API __host__
#endif

AMPERE_API inline int warp() {
#ifdef __CUDA_ARCH__
  return threadIdx.x / 32;
#else
  return 0;
#endif
}

int first() { return lane() + devices() + warp(); }
#ifdef WITH_RUNTIME
__global__ void lanes(int* p) { *p = lane() + devices(); }
#endif
