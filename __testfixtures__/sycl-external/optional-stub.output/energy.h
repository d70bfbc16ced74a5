#pragma once
#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#elif !defined(SYCL_EXTERNAL)
#define SYCL_EXTERNAL
#endif
#ifdef NO_GPU
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float m);
