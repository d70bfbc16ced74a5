#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#ifdef __NVCC__
#define HD __host__ __device__
__device__ int lane() { return threadIdx.x % 32; }
#else
#define HD
#endif

struct Clear {
  HD void operator()(int& x) const { x = 0; }
};
void run(int* p) { thrust::for_each(thrust::device, p, p + 4, Clear{}); }
