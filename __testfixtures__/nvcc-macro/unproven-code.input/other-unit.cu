#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
BOTH float lookup(int index);
BOTH float interpolate(float x) { return lookup(x); }
