#define __HIP_PLATFORM_HCC__
#include "release.h"
int release() { return RELEASE; }
