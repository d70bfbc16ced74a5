#pragma once
#include <cmath>
#include <cstdio>

namespace geo {
constexpr float kScale = 2;

struct Base {
  Base() : id(0) {}
  int id;
};

struct Vec : Base {
  float v[2];
  Vec() = default;
  Vec(float x, float y);
  ~Vec() {}
  float& operator[](int i) { return v[i]; }
  const float& operator[](int i) const { return v[i]; }
  explicit operator float() const { return v[0]; }
  constexpr int size() const { return 2; }
  void print() const { std::fprintf(stderr, "%f\n", v[0]); }
  friend Vec operator*(float s, const Vec& a);
};

inline Vec::Vec(float x, float y) : v{x, y} {}
inline Vec operator*(float s, const Vec& a) { return Vec(s * a[0], s * a[1]); }
inline float length(const Vec& a) { return std::sqrt(a[0] * a[0] + a[1] * a[1]) * kScale; }
inline float length(const char* text) { return std::puts(text); }

template <class T> T half(T x) { return x / 2; }
template <> inline int half<int>(int x) { return x >> 1; }
}  // namespace geo
