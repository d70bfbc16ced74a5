#pragma once
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
#ifdef __HIP__
#define PURE __host__ __device__
#else
#define PURE noexcept
#endif
CLANGIFY_HOST_DEVICE inline int twice(int x) { return 2 * x; }
CLANGIFY_HOST_DEVICE inline int (larger)(int a, int b) { return a > b ? a : b; }
inline int same(int x) PURE { return x; }
