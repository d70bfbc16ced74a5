#include <hip/hip_runtime.h>
#ifdef __HCC__
inline int side() [[hc]] { return [] { return 1; }(); }
#endif
inline int side() [[cpu]] { return [] { return 0; }(); }
