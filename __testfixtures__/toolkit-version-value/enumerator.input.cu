#ifndef __CUDACC__
enum { __CUDACC_VER_MAJOR__ = 0 };
#endif
int release() { return __CUDACC_VER_MAJOR__; }
