#define COUNTER(n) static int n##_count;
#ifndef __CUDA_ARCH__
COUNTER(hit)
#endif
#if defined(__clang__) && defined(__CUDA__)
__host__ inline void note(){
#if !defined(__CUDA_ARCH__)
++hit_count;
#endif
}

__device__ inline void note(){
__threadfence();
}
#else
__host__ __device__ inline void note(){
#ifdef __CUDA_ARCH__
__threadfence();
#else
++hit_count;
#endif
}
#endif
