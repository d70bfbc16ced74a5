#pragma once
#if defined(__clang__) && defined(__CUDA__)
#include "clangify_host_math.h"
#endif

template <class T> __host__ __device__ T clamp(T x, T top) { return max(min(x, top), T(0)); }
