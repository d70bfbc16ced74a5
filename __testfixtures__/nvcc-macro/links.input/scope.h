#ifdef __NVCC__
#define BOTH __host__ __device__
#define BACKEND gpu
#else
#define BOTH
#define BACKEND cpu
#endif
namespace BACKEND { int count(); }
