#include <hip/hip_runtime.h>
#ifndef __HCC_ACCELERATOR__
#include "log.h"
#endif
void greet() { note(1); }
