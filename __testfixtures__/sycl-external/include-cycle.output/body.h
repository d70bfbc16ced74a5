#pragma once
#include "energy.h"
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float m);
