#include <algorithm>
#include <array>
#include <chrono>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include "parts.h"
extern "C" float cblas_sasum(int n, const float* p, int step);
typedef float real;
struct Pair { float a, b; };
float median(float* p) { std::sort(p, p + 5); return p[2]; }
float jitter() { return drand48(); }
float total(float* p) { return cblas_sasum(5, p, 1); }
float stamp() { return std::chrono::steady_clock::now().time_since_epoch().count(); }
float plain(float* p) {
  std::array<float, 2> a = {};
  auto half = [](float x) { return x / 2; };
  std::fill(a.begin(), a.end(), real(2));
  std::swap(p[0], p[1]);
  return half(::sqrtf(a.front())) + memcmp(p, p + 1, 4) + Pair().a + float(size_t(1));
}
float noise() { return rand(); }
float power(float x) { return exp10f(x); }
