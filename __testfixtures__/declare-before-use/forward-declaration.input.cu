namespace g { struct V { float x; }; }
struct Scale { float by; };
namespace app {
template <class T> __device__ float twice(T x) { return scaled(x, nullptr); }
struct Scale;
__device__ float scaled(g::V a, Scale* by) { return a.x; }
}
__global__ void k(float* p, g::V v) { *p = app::twice(v); }
