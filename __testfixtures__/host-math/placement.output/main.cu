#define max(a, b) ((a) > (b) ? (a) : (b))
#include <stdlib.h>
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif
#define AT_MOST(n) min(n, 1024)

int threads(int n) { return max(AT_MOST(n), 1); }
