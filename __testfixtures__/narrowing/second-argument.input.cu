#include <type_traits>
#ifndef BITS
#define BITS 32
#endif
constexpr bool isWide = BITS == 64;
struct Size { int x, y; };
struct Point { std::conditional_t<isWide, double, float> x, y; };
void take(Size, Point) {}
// g++ only warns here; nvcc refuses it.
void give(int n) { take({1, 2}, {n, 0}); }
