#define max(a, b) ((a) > (b) ? (a) : (b))
#include <stdlib.h>
#define AT_MOST(n) min(n, 1024)

int threads(int n) { return max(AT_MOST(n), 1); }
