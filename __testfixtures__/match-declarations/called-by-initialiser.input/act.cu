#include "act.h"
__device__ float act(float x) { return x; }
