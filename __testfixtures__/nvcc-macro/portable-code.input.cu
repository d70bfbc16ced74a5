#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#include <cmath>
BOTH inline float square(float x) { return x * x; }
BOTH inline float length(float2 v) { return sqrtf(square(v.x) + square(v.y)); }
