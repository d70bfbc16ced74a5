#define PARAMETER(type, name, value) type name = value
PARAMETER(float, GAIN, 2);
#define STEPS(X) X(DT) X(DX)
#define DECLARE(name) extern float name;
STEPS(DECLARE);
#define INITIALLY(value) = value
float DAMPING INITIALLY(1);
#define OPTION(name) float OPTION_##name = 0
OPTION(RATE);
struct Grid { float h; Grid(float h) : h(h) {} };
const float spacing = 1;
Grid grid(spacing);
constexpr float most = 4;
inline float by_argument(float x) { return x * GAIN; }
inline float by_list(float x) { return x * DT; }
inline float by_initialiser(float x) { return x * DAMPING; }
inline float by_pasting(float x) { return x * OPTION_RATE; }
inline float like_function(float x) { return x * grid.h; }
inline float by_choice(float x) { const float& y = x > 4 ? most : x; return y; }
__host__ __device__ inline float plain(float x) { return x > most ? most : x * CUDART_VERSION; }
#pragma nv_exec_check_disable
template <class T> __host__ __device__ T all(T x) {
  return by_argument(x) + by_list(x) + by_initialiser(x) + by_pasting(x) + like_function(x) + by_choice(x) + plain(x);
}
__global__ void run(float* p) { *p = all(*p); }
