#define OPTION(name, value) float name = value
OPTION(gain, 2);
typedef float Row[3];
const Row weights = {1, 2, 3};
struct Table { float w[3]; float2 shift; float scale; };
constexpr Table table = {{1, 2, 3}, {4, 5}, 6};
const float2 origin = {1, 2};
__host__ __device__ inline float operator*(float x, const float2& v) { return x * v.x; }
inline float by_macro(float x) { return x * gain; }
inline float by_extern(float x) { extern float bias; return x + bias; }
inline float by_alias(float x) { return x * weights[1]; }
inline float by_member(float x) { return x * table.w[1]; }
inline float by_loop(float x) { for (float w : table.w) x += w; return x; }
inline float by_operator(float x) { return x * origin; }
__host__ __device__ inline float by_value(float x) { float2 copy = origin; return x * table.scale + table.shift.x + copy.y; }
template <class T> __host__ __device__ T all(T x) {
  return by_macro(x) + by_extern(x) + by_alias(x) + by_member(x) + by_loop(x) + by_operator(x) + by_value(x);
}
__global__ void run(float* p) { *p = all(*p); }
