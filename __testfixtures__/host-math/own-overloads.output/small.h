#pragma once
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif
typedef unsigned char byte;
__host__ __device__ inline byte max(const byte a, const byte b) { return a > b ? a : b; }
__host__ __device__ inline byte min(byte a, byte b) { return a < b ? a : b; }
