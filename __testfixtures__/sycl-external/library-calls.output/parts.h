#pragma once
#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#elif !defined(SYCL_EXTERNAL)
#define SYCL_EXTERNAL
#endif
float median(float* p);
float jitter();
float total(float* p);
float stamp();
SYCL_EXTERNAL float plain(float* p);
