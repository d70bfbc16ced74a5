#if defined(__clang__) && defined(__CUDA__)
__host__ int f();
__device__ int f();
#else
__host__ __device__ int f();
#endif
#if defined(__clang__) && defined(__CUDA__)
__host__ int f() {
return 2;
}

__device__ int f() {
return 1;
}
#else
__host__ __device__ int f() {
#ifdef __CUDA_ARCH__
return 1;
#else
return 2;
#endif
}
#endif
