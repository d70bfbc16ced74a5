constexpr float kLow = 0, kHigh = 1;
typedef const float& Ref;
struct Range { float low, high; __host__ __device__ Range(const float& a, const float& b) : low(a), high(b) {} };
struct Vec { float x; __host__ __device__ Vec& operator+=(const float& by) { x += by; return *this; } };
__host__ __device__ inline Vec operator*(const Vec& v, const float& by) { return {v.x * by}; }
__host__ __device__ inline Vec operator/(const Vec& v, float by) { return {v.x / by}; }
__host__ __device__ inline float same(Ref x) { return x; }
struct View { const float& x; };
inline float constructed() { Range range(kLow, kHigh); return range.high; }
inline float added(Vec v) { v += kHigh; return v.x; }
inline float scaled(Vec v) { return (v * kHigh).x; }
inline float aliased() { return same((kHigh)); }
inline float member() { View view{kHigh}; return view.x; }
inline float direct() { const float& x(kHigh); return x; }
inline float copied(Vec v, float x) { Vec w{kLow}; float y = kHigh; return (v / kHigh).x + x * kHigh + w.x + y; }
template <class T> __host__ __device__ T all(T x) {
  return constructed() + added({x}) + scaled({x}) + aliased() + member() + direct() + copied({x}, x);
}
__global__ void run(float* p) { *p = all(*p); }
