#ifdef WITH_DEVICE_API
#define API __host__ __device__
#else
#define API __host__
#endif

#if defined(__clang__) && defined(__CUDA__) && defined(WITH_DEVICE_API)
__host__ inline int lane() {
  return 0;
}

__device__ inline int lane() {
  return threadIdx.x % 32;
}
#else
API inline int lane() {
#ifdef __CUDA_ARCH__
  return threadIdx.x % 32;
#else
  return 0;
#endif
}
#endif

int first() { return lane(); }
#ifdef WITH_DEVICE_API
__global__ void lanes(int* p) { *p = lane(); }
#endif
