#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
#ifdef NO_GPU
#define SYCL_EXTERNAL
#endif
SYCL_EXTERNAL float energy(float m);
