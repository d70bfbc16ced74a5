#if __CUDACC__
#define BOTH __host__ __device__
#elif !(__CUDACC__ || defined(__HIPCC__))
#define BOTH
#endif
#if defined __CUDACC__ && defined(__CUDACC__) && __CUDACC__ > 0
BOTH int one() { return 1; }
#endif
__global__ void k(int* p) { *p = one(); }
