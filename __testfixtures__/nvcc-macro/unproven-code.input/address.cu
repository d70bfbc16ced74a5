#ifdef __NVCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
float curve(float x) { return x; }
struct Step { float (*apply)(float); };
BOTH Step first() { return Step{curve}; }
