#include <hip/hip_runtime.h>
#ifdef __HCC__
typedef hsa_signal_t Signal;
#else
typedef long Signal;
#endif
Signal done;
