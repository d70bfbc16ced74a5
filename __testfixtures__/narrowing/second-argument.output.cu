#include <type_traits>
#ifndef BITS
#define BITS 32
#endif
constexpr bool isWide = BITS == 64;
struct Size { int x, y; };
struct Point { std::conditional_t<isWide, double, float> x, y; };
void take(Size, Point) {}
// g++ only warns here; nvcc refuses it.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
void give(int n) { take({1, 2}, {n, 0}); }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
