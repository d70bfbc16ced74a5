#if __CUDACC_VER_MAJOR__ < 11 + EXTRA || __CUDACC_VER_MAJOR__ < 11
#error "A newer CUDA is needed"
#endif
