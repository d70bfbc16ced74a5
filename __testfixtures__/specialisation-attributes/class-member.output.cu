template <class T> struct Limits {
  __device__ static T most();
  __host__ __device__ T step() const { return 1; }
  __device__ T least();
};
template <>
#if defined(__clang__) && defined(__CUDA__)
__device__
#else
__host__ __device__
#endif
int Limits<int>::most() { return 127; }
template <>
#if defined(__clang__) && defined(__CUDA__)
__host__ __device__
#else
__device__
#endif
inline int Limits<int>::step() const { return 2; }
template <>
#if defined(__clang__) && defined(__CUDA__)
__device__
#endif
int Limits<int>::least() { return -128; }

__global__ void span(int* p) { *p = (Limits<int>::most() - Limits<int>().least()) / Limits<int>().step(); }
