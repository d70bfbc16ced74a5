#ifndef __CUDACC__
struct float2 { float x, y; };
#endif
inline float distance(float2 a, float2 b);
