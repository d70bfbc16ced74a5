#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
template <class T> __host__ __device__ float as_float(T x);
#ifdef __CUDA_ARCH__
template <> __device__ float as_float(int x) { return x; }
#endif
