#include <hip/hip_runtime.h>
struct Base {
  virtual float scale(float x) [[hc, cpu]] { return x; }
  __host__ __device__ virtual float shift(float x) { return x; }
};
struct Derived : Base {
  float scale(float x) override { return 2 * x; }
  __host__ __device__ float shift(float x) { return x + 1; }
};
#ifdef __HCC__
inline int side() [[hc]] { return [] { return 1; }(); }
#endif
inline int side() [[cpu]] { return [] { return 0; }(); }
