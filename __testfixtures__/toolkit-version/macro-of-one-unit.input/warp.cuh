#if __CUDACC_VER_MAJOR__ >= 9
#define BALLOT(x) __ballot_sync(~0u, x)
#else
#define BALLOT(x) __ballot(x)
#endif
