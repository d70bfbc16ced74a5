#ifndef __CUDACC__
#define __host__
#define __device__
#endif
__host__ __device__ inline int side() {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return 1;
#else
  return 2;
#endif
}
struct Point {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  __device__ int side() const { return 1; }
#else
  __host__ int side() const { return 2; }
#endif
};
