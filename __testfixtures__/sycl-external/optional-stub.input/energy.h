#pragma once
#ifdef NO_GPU
#define SYCL_EXTERNAL
#endif
float energy(float m);
