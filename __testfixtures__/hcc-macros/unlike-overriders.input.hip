#include <hip/hip_runtime.h>
#ifdef __HCC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
struct Base { BOTH virtual float scale() const { return 1; } };
struct Derived : Base { float scale() const override { return 2; } };
