#pragma once
#include <cmath>
#include <cstdio>
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CLANGIFY_HOST_DEVICE __host__ __device__
#else
#define CLANGIFY_HOST_DEVICE
#endif

namespace geo {
constexpr float kScale = 2;

struct Base {
  CLANGIFY_HOST_DEVICE Base() : id(0) {}
  int id;
};

struct Vec : Base {
  float v[2];
  Vec() = default;
  CLANGIFY_HOST_DEVICE Vec(float x, float y);
  CLANGIFY_HOST_DEVICE ~Vec() {}
  CLANGIFY_HOST_DEVICE float& operator[](int i) { return v[i]; }
  CLANGIFY_HOST_DEVICE const float& operator[](int i) const { return v[i]; }
  CLANGIFY_HOST_DEVICE explicit operator float() const { return v[0]; }
  constexpr int size() const { return 2; }
  void print() const { std::fprintf(stderr, "%f\n", v[0]); }
  CLANGIFY_HOST_DEVICE friend Vec operator*(float s, const Vec& a);
};

CLANGIFY_HOST_DEVICE inline Vec::Vec(float x, float y) : v{x, y} {}
CLANGIFY_HOST_DEVICE inline Vec operator*(float s, const Vec& a) { return Vec(s * a[0], s * a[1]); }
CLANGIFY_HOST_DEVICE inline float length(const Vec& a) { return std::sqrt(a[0] * a[0] + a[1] * a[1]) * kScale; }
inline float length(const char* text) { return std::puts(text); }

template <class T> CLANGIFY_HOST_DEVICE T half(T x) { return x / 2; }
template <> CLANGIFY_HOST_DEVICE inline int half<int>(int x) { return x >> 1; }
}  // namespace geo
