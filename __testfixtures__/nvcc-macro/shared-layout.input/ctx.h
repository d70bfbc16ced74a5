#ifdef __NVCC__
#define HD __host__ __device__
#else
#define HD
#endif
struct Ctx {
#ifdef __NVCC__
  void* stream = 0;
#endif
  int n = 0; };
void init(Ctx&);
