#include <assert.h>
#if __CUDACC_VER_MAJOR__ >= 9
int release() { return __CUDACC_VER_MAJOR__; }
#else
int release() { assert(0); return 0; }
#endif
