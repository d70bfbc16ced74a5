__device__ float first(const auto* values);
__device__ float first(const auto* all) { return all[0]; }
static inline __device__ float sum(auto a, int n, auto&&... rest) { return (a + ... + rest) * n; }

struct ValueType {};
template <class T> struct Scale {
  T by;
  __device__ T operator()(auto value, auto) const { return by * value; }
};
struct Shift {
  __device__ int by(auto step);
};
__device__ int Shift::by(auto step) { return step + 1; }

__global__ void run(float* p) { *p = first(p) + sum(p[1], 2, p[2], 3) + Scale<float>{2}(p[3], 0) + Shift{}.by(p[4]); }
