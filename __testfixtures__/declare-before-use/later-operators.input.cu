namespace g { template <class T> struct V { T x; }; }
namespace app {
template <class T> __device__ T opposite(T a) { return -a; }
template <class T> __device__ T twice(T a) { return 2.f * a; }
template <class T> __device__ g::V<T> operator-(const g::V<T>& a) { return {-a.x}; }
__device__ float2 operator*(float by, float2 a) { return {by * a.x, by * a.y}; }
}
__global__ void k(g::V<int>* v, float2* p) { *v = app::opposite(*v); *p = app::twice(*p); }
