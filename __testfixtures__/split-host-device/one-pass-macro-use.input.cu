#define COUNTER(n) static int n##_count;
#ifndef __CUDA_ARCH__
COUNTER(hit)
#endif
__host__ __device__ inline void note(){
#ifdef __CUDA_ARCH__
__threadfence();
#else
++hit_count;
#endif
}
