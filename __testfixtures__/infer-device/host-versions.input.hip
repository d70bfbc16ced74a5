#include <hip/hip_runtime.h>
inline double powi(double x, int n) { return n ? x * powi(x, n - 1) : 1; }
inline float rhypotf(float x, float y) { return 1 / hypotf(x, y); }
inline float norm(float x, float y) { return x * x + y * y; }
__global__ void kernel(float* p) { *p = powi(2.0, 3) + rhypotf(*p, 1.f) + norm(*p, 1.f); }
