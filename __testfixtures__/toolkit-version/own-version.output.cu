#define CUDA_VERSION "12.9"
#if __CUDACC_VER_MAJOR__ < 11 && !(defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11000)
#error old
#endif
const char* v() { return CUDA_VERSION; }
