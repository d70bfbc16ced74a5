#if __CUDACC__ + 0
int version = __CUDACC_VER_MAJOR__;
#endif
