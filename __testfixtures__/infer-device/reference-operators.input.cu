#include <array>
struct Vec { float x; };
__host__ __device__ inline Vec operator*(Vec v, const float& by) { return {v.x * by}; }
#define FIELD(Type, name) Type name;
struct Body { FIELD(Vec, speed) };
constexpr float kScale = 2;
template <class T> T grow(T v) { return v * kScale; }
inline Vec speed(Body body) { return body.speed * kScale; }
inline Vec first(const std::array<Vec, 2>& all) { return all[0] * kScale; }
inline float length(Vec v) { return v.x * kScale; }
template <class T> T twice(T x) { return x * kScale; }
Vec on_host(Vec v) { return grow(v); }
__host__ __device__ float numbers(float x) { return grow(x) + twice(x); }
__host__ __device__ float all(Body body, const std::array<Vec, 2>& both) { return length(speed(body)) + first(both).x; }
__global__ void run(float* p, Body body, std::array<Vec, 2> both) { *p = numbers(*p) + all(body, both); }
