#include <cmath>
#include <limits>
struct Axis { float x, y; __host__ __device__ Axis(float a, float b) : x(a), y(b) {} };
struct Entry { int key; float value; };
inline float called(float v) { static const float k = std::sqrt(2.f); return v * k; }
inline float constructed(float v) { static const Axis up(0, 1); return v * up.y; }
inline float remembered(float v) { static const float first = v; return v - first; }
__host__ __device__ inline float listed(float v) { static const Entry all[] = {{1, 2}, {3, float(4)}}; return all[v > 0].value; }
__host__ __device__ inline float limited(float v) { static const float least = std::numeric_limits<float>::epsilon(); return v + least; }
struct Frame { Axis u, v; };
inline float nested(float v) { static const Frame frame = {{1, 0}, {0, 1}}; return v * frame.u.x; }
struct Gain { float factor; float applied(float v) const { static const float kept = factor; return v * kept; } };
template <class T> __host__ __device__ T all(T x) { return called(x) + constructed(x) + remembered(x) + listed(x) + limited(x) + nested(x) + Gain{x}.applied(x); }
__global__ void run(float* p) { *p = all(*p); }
