#include <hip/hip_runtime.h>
struct Base {
  virtual float scale(float x) [[hc, cpu]] { return x; }
  virtual float shift(float x) [[hc, cpu]] { return x; }
};
struct Derived : Base {
  float scale(float x) override { return 2 * x; }
  float shift(float x) [[hc, cpu]] { return x + 1; }
};
#ifdef __HCC__
inline int side() [[hc]] { return [] { return 1; }(); }
#endif
inline int side() [[cpu]] { return [] { return 0; }(); }
