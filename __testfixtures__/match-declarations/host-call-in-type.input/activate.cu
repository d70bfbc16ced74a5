#include "activate.h"
__device__ float activate(float x) { return 2 * x; }
