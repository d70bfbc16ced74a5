#if __CUDACC_VER_MAJOR__ < 11 + EXTRA || (__CUDACC_VER_MAJOR__ < 11 && !(defined(__clang__) && defined(__CUDA__) && CUDART_VERSION >= 11000))
#error "A newer CUDA is needed"
#endif
