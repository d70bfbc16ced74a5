#include <cmath>
static const float kPi = std::acos(-1.f);
int limit();
const int kMax = limit(), kLast = kMax - 1;
struct Pair { float a, b; __host__ __device__ float sum() const { return a + b; } };
constexpr Pair unit{1, 2};
inline float radians(float degrees) { return degrees * kPi / 180; }
inline int capped(int x) { return x < kLast ? x : 0; }
inline float scaled(float x) { return x * unit.sum(); }
template <class T> __host__ __device__ T all(T x) { return radians(x) + capped(1) + scaled(x); }
__global__ void run(float* p) { *p = all(*p); }
