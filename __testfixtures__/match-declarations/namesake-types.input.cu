#include <array>
#include <string>

struct string { char* p; };
__device__ int length(const string& s);
int length(const std::string& s) { return s.size(); }

namespace gpu { template <class T, size_t N> struct array { T v[N]; }; }
__device__ int first(const gpu::array<int, 2>& a);
int first(const std::array<int, 2>& a) { return a[0]; }

namespace app { namespace lib { __device__ int scale(int); } }
namespace lib { int scale(int); }
int lib::scale(int x) { return x; }

int use() { return length(std::string("ab")) + first(std::array<int, 2>{}) + lib::scale(2); }

typedef float vec3[3];
float extent(const vec3 v);
__device__ float extent(vec3 v) { return v[0] *= 2; }

#define FLOATS float*
float head(const FLOATS v);
__device__ float head(FLOATS v) { return v[0]++; }

#define REAL double
REAL twice(REAL x);
#undef REAL
#define REAL float
__device__ REAL twice(REAL x) { return 2 * x; }
