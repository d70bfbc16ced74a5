#include <assert.h>
#if __CUDACC_VER_MAJOR__ >= 9
#define RELEASE __CUDACC_VER_MAJOR__
void check() {}
#else
#define RELEASE 0
void check() { assert(0); }
#endif
int release() { return RELEASE; }
