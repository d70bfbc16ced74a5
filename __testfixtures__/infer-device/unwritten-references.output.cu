#include <algorithm>
using std::clamp;
using namespace std;
struct Point { float x, y; };
struct Ray { Point from; __host__ __device__ Ray(const Point& p) : from(p) {} };
constexpr Point origin{1, 2};
constexpr float low = 0, high = 1;
inline float imported(float v) { return clamp(v, low, high); }
inline float chosen(float v) { return min<float>(v, high); }
inline float hidden(float v) { using std::max; return max(v, low); }
inline Ray converted() { return origin; }
__host__ __device__ inline float copied(float v) { return min(v, high); }
inline float captured(float v) { return [&top = high](float x) { return x * top; }(v); }
inline int punned() { return reinterpret_cast<const int&>(high); }
template <class T> __host__ __device__ T all(T x) { return imported(x) + chosen(x) + hidden(x) + converted().from.x + copied(x) + captured(x) + punned(); }
__global__ void run(float* p) { *p = all(*p); }
