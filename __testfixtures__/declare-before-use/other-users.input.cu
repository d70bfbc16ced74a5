struct Meters { float v; __device__ operator float() const { return v; } };
struct Vec { float x; __device__ Vec(Meters m) : x(m.v) {} };
namespace ops {
template <class T> __device__ T doubled(T x) { return x + x; }
template <class T> __device__ float total(T a, T b) { return a + b; }
__device__ inline Vec operator+(Vec a, Vec b) { a.x += b.x; return a; }

template <class T> __device__ T halved(T x) { return x / 2.f; }
template <class T> auto divides(T x) -> decltype(x / 2.f, true) { return true; }
inline bool divides(...) { return false; }
__host__ __device__ inline float2 operator/(float2 a, float s) { return {a.x / s, a.y / s}; }
}
__global__ void k(Vec* v, float2* p) { *v = ops::doubled(*v); *p = ops::halved(*p); }
