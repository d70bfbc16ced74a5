#pragma once
#include <sycl/sycl.hpp>
float energy(float m);
