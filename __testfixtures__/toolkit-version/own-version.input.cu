#define CUDA_VERSION "12.9"
#if __CUDACC_VER_MAJOR__ < 11
#error old
#endif
const char* v() { return CUDA_VERSION; }
