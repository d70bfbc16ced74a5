#if __CUDACC_VER_MAJOR__ < 11
#error "CUDA 11 is needed"
#endif
