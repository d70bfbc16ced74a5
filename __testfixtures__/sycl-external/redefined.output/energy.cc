#include "energy.h"
SYCL_EXTERNAL float energy(float m) { return m * 2; }
