#include <hip/hip_runtime.h>
#ifdef __HCC__
#include "amd.h"
#endif
