#define __HIP_PLATFORM_AMD__
#include "m.h"
#include <hip/hip_runtime_api.h>
int main() { return twice(0); }
