#include <hip/hip_runtime.h>
#if __has_include(<big/int.hpp>)
#include <big/int.hpp>
using namespace big;
struct Row { int size() const; };
struct Price : Int {};
Int twice(const Int& a) [[cpu, hc]] { return a + a; }
bool same(const Int& a, const Int& b) [[cpu, hc]] { return a == b; }
int digits(const Int& a) [[cpu, hc]] { return a.size(); }
int width(const Price& a) [[cpu, hc]] { return a.size(); }
#endif
template <class T> struct Pair { T first, second; };
float first(Pair<float> pair, float2 other, uint scale) [[cpu, hc]] { return pair.first * other.x * scale; }
