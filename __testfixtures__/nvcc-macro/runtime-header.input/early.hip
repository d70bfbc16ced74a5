#include "early.h"
#include <hip/hip_runtime.h>
float four() { return early(2); }
