#if __CUDACC_VER_MAJOR__ >= 9
#define BALLOT(x) __ballot_sync(~0u, x)
__device__ inline uint2 pack(int a, int b) { return {a, b}; }
#else
#define BALLOT(x) __ballot(x)
#endif
