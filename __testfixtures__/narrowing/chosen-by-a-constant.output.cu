#include <type_traits>
#ifndef BITS
#define BITS 32
#endif
constexpr bool isWide = BITS == 64;
enum { bytes = BITS / 8 };
constexpr int bits() { return BITS; }
struct First { std::conditional_t<isWide, double, float> x, y; };
struct Second { std::conditional_t<bytes == 8, double, float> x, y; };
struct Third { std::conditional_t<bits() == 64, double, float> x, y; };
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__device__ First first(int n) { return {n, 0}; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__device__ Second second(int n) { return {n, 0}; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
__device__ Third third(int n) { return {n, 0}; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
