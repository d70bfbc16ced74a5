#pragma once
#include <sycl/sycl.hpp>
#ifdef ONE_UNIT
#undef SYCL_EXTERNAL
#define SYCL_EXTERNAL static
#endif
float energy(float m);
