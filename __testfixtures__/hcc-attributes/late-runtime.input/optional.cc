#ifdef USE_HIP
#include <hip/hip_runtime.h>
#endif
inline int twice(int x) [[hc]] [[cpu]] { return 2 * x; }
int main() { return twice(0); }
