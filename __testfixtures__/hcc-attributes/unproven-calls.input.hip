#include <hip/hip_runtime.h>
#include <unistd.h>
int next(int x) { return x + 1; }
int nap(int x) [[hc, cpu]] { return usleep(x); }
int twice(int x) [[hc, cpu]] { return 2 * next(x); }
