template <class T> __device__ int width(T) { return 1; }
template <> __host__ __device__ int width<int>(int) { return 8; }
int width(double) { return 3; }
int on_host() { return width(1); }

#define HOOK __host__ __device__ __attribute__((weak))
template <class T> __host__ int cost();
template <> HOOK int cost<int>() { return 1; }

template <int N> __device__ int lanes() { return 1; }
template <> __host__ __device__ int lanes<2>() { return 8; }
template <class T> auto has_lanes(int) -> decltype(lanes<sizeof(T)>(), 'y');
template <class T> long has_lanes(...);

namespace fast {
template <class T> T widen(T x);
template <> __device__ float widen<float>(float x) { return __expf(x); }
template <class T> __device__ int rank(T) { return 1; }
template <> __host__ __device__ int rank<int>(int) { return 8; }
}
double widen(double x);
int rank(double) { return 3; }
using namespace fast;
int through_using() { return sizeof(widen(1.f)) + rank(1); }
__global__ void use(float* p) { *p = widen(*p); }
