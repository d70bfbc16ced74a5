#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <numeric>
#include <random>
#include "parts.h"
using namespace std;
#define PI 3.14159265358979323846L
float seed() { std::random_device device; return device(); }
float pick(int i) { std::array<float, 3> a{1, 2, 3}; return a.at(i); }
float jitter() { return drand48(); }
float twice(float x) { std::function<float(float)> f = [](float y) { return 2 * y; }; return f(x); }
float locked(float x) { mutex m; lock_guard<mutex> guard(m); return x; }
float checked(float x) { if (x < 0) std::terminate(); return x; }
float flagged(float x) { if (x < 0) errno = EDOM; return x; }
float turn(float x) { return x * PI; }
float rounded(float x) { return std::lround(x); }
struct Table { std::map<int, float> values; std::function<float(float)> hook; };
float mapped(struct Table* t) { return t->values[3]; }
float hooked(struct Table* t) { return t->hook(1); }
SYCL_EXTERNAL float plain(float* p) { array<float, 2> a{p[0], p[1]}; return sqrt(accumulate(a.begin(), a.end(), 0.f)) + std::max(*p, 1.f); }
struct Mesh { std::vector<float> weights; std::string name; float scale; };
float assigned(Mesh* to, const Mesh* from) { *to = *from; return 0; }
float named(const Mesh* mesh) { return mesh->name + "s" == "cubes"; }
template <class T> T halved(T x) { return x / 2; }
template float halved(float);
template long double halved(long double);
#define TRACED(name) float name(float x) { return std::puts(#name); }
#ifdef TRACE
TRACED(traced)
#else
float traced(float x) { return x; }
#endif
static float scale_of(const Mesh& mesh) { return mesh.scale; }
SYCL_EXTERNAL float weighed(const Mesh* mesh) { const Mesh& own = *mesh; return own.weights[0] * scale_of(*mesh); }
float squared(float x) { return __builtin_powl(x, 2); }
