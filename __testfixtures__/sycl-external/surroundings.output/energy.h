#pragma once
#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#elif !defined(SYCL_EXTERNAL)
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float mass);
SYCL_EXTERNAL float force(float mass);
