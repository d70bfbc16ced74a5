#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif
#ifndef __CUDACC__
struct float2 { float x, y; };
#endif
CLANGIFY_HOST_DEVICE inline float distance(float2 a, float2 b);
