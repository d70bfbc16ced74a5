#include <assert.h>
#if __CUDACC_VER_MAJOR__ >= 9
int blocks(int n) { return min(n, 8); }
#else
int blocks(int n) { assert(0); return n; }
#endif
