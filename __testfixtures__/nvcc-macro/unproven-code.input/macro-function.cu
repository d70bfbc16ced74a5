#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#define DEFINE(name, value) BOTH float name(float x) { return value; }
float noise();
DEFINE(jitter, x + noise())
