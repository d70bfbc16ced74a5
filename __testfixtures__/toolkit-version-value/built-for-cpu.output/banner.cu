#include <cstdio>
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_version.h"
#endif
#ifdef USE_HIP
#define __CUDACC_VER_MINOR__ HIP_VERSION_MINOR
#define CUDART_VERSION HIP_VERSION
#endif
static_assert(__CUDACC_VER_MINOR__ == CUDART_VERSION % 1000 / 10, "");
void banner() { std::printf("CUDA %d.%d\n", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__); }
