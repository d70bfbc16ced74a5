#ifdef WIDE
typedef double real;
#else
typedef float real;
#endif
template <class T = real> struct Pair { T x, y; };
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byDefault(double* p) { Pair<> v = {p[0], 0}; p[1] = v.x; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

namespace f32 { struct Point { float x, y; }; }
namespace f64 { struct Point { double x, y; }; }
#ifdef WIDE
using namespace f64;
#else
using namespace f32;
#endif
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byNamespace(double* p) { Point v = {p[0], 0}; p[1] = v.x; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

struct Derived :
#ifdef WIDE
    double2
#else
    float2
#endif
{};
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byBase(double* p) { Derived v = {{p[0], 0}}; p[1] = v.x; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byPrefix(unsigned long* p) {
#ifdef WIDE
  long
#endif
  int v[2] = {p[0], 0};
  p[1] = v[0];
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__global__ void byBuild(double* p) { scalar v[2] = {p[0], 0}; p[1] = v[0]; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
