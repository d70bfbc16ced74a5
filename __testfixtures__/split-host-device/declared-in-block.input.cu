#ifdef __CUDA_ARCH__
#define DEV __device__
#else
#define DEV
#endif
DEV int weight(int);
__device__ void use() {
#ifdef __CUDA_ARCH__
  extern __device__ int weight(int);
#endif
}
