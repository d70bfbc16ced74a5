#include <hip/hip_runtime.h>
struct Fixed { int raw; };
#ifdef USE_ROCM
typedef short Count;
typedef Fixed Value;
typedef double real;
#else
typedef int Count;
typedef float Value;
typedef float real;
#endif
__host__ __device__ inline Value same(Value x) { return x; }
__device__ inline float fast(float x) { return x; }
template <class T> __host__ __device__ T root(T x) {
#ifdef __CUDA_ARCH__
  return sqrt(x);
#else
  return x;
#endif
}
__host__ __device__ void update(Count* count, Value* value, real* sum) {
#ifdef __CUDA_ARCH__
  atomicAdd(count, 1);
#endif
#ifdef __CUDA_ARCH__
  *value = fast(*value);
#endif
#ifdef __CUDA_ARCH__
  value[0] = value[1] * 2;
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  *value = same(*value);
  *sum = 2 * fast(*sum) + sqrt(sum[1]);
  atomicAdd(sum, 1);
#endif
}
#ifdef USE_ROCM
__global__ void roots(Fixed* p) { *p = root(*p); }
#endif
