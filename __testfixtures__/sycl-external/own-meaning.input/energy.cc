#include "energy.h"
#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_EXTERNAL extern
#endif
float energy(float m) { return m * 2; }
