__host__ __device__ int f(); __host__ __device__ int f() {
#ifdef __CUDA_ARCH__
return 1;
#else
return 2;
#endif
}
