#pragma once
#include <sycl/sycl.hpp>
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float m);
