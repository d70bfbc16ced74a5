#if __CUDACC_VER_MAJOR__ >= 11 || (defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11000)
int lanes() { return 32; }
#else
int lanes() { return 16; }
#endif
