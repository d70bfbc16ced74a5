#pragma once
#include <sycl/sycl.hpp>
SYCL_EXTERNAL float energy(float m);
