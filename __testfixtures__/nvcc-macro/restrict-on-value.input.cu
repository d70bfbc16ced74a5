#ifdef __NVCC__
#define BOTH __host__ __device__
#define RESTRICT __restrict__
#else
#define BOTH
#define RESTRICT
#endif
typedef int Value;
BOTH inline int first(RESTRICT const Value* p) { return *p; }
int head(const int* p) { return first(p); }
