#if __CUDACC_VER_MAJOR__ >= 9
#define SHFL(v) __shfl_down_sync(0xffffffff, v, 1)
#else
#define SHFL(v) __shfl_down(v, 1)
#endif
#ifdef __CUDACC_VER_MAJOR__
#define TOOLKIT __CUDACC_VER_MAJOR__
#else
#define TOOLKIT 11
#endif
#define AT_LEAST(v) (TOOLKIT >= (v))
__global__ void k(float* p) { *p = SHFL(*p); }
#if AT_LEAST(10)
int recent() { return 1; }
#endif
