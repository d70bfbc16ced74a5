#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float m);
