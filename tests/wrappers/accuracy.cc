// Sweeps the device bodies against x87 long double, which has 11 more bits than double and never overflows here.
// Prints the worst error of each in ulp as JSON. Compiled as CUDA, it runs the bodies on the GPU.
#include <__clangify_math.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>
#include "on-device.h"

#ifndef __CUDA_ARCH__
static_assert(std::numeric_limits<long double>::digits >= 64, "the reference needs a wider type than double");
#endif

template <class T> double ulps(T actual, long double exact) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(actual) || std::signbit(actual) != std::signbit(exact)) return 1e9;
  // Infinity counts as the number after the largest one.
  const long double beyond = std::ldexp(1.0L, Limits::max_exponent);
  const long double wanted = std::fmin(std::fabs(exact), beyond), got = std::fmin(std::fabs((long double)actual), beyond);
  const int exponent = std::ilogb(std::fmin(std::fmax(wanted, Limits::min()), Limits::max()));
  return std::fabs(got - wanted) / std::ldexp(1.0L, exponent - Limits::digits + 1);
}

template <class T> struct Point {
  T x, y;
  int n;
  T cosh, sinh, exp;

  ON_DEVICE void run() {
    cosh = __clangify::__scaled_cosh(x, y);
    sinh = __clangify::__scaled_sinh(x, y);
    exp = __clangify::__scaled_exp(x, y, n);
  }
};

template <class T> void sweep(const char* type, int samples) {
  using Limits = std::numeric_limits<T>;
  std::vector<Point<T>> points;
  const auto add = [&](T x, T y, int n) { points.push_back({x, y, n, NAN, NAN, NAN}); };

  const T overflow = std::log(Limits::max()), ln2 = std::log(T(2));
  std::vector<T> edges;
  for (T edge : {T(0), Limits::denorm_min(), Limits::min(), Limits::epsilon(), ln2 / 2, ln2, T(1), 3 * ln2 / 2, overflow,
                 overflow + ln2, 2 * overflow, -std::log(Limits::denorm_min()), Limits::max()})
    for (T near : {std::nextafter(edge, T(0)), edge, std::nextafter(edge, Limits::max())})
      edges.insert(edges.end(), {near, -near});
  for (T x : edges)
    for (T y : edges)
      for (int n : {-30, -1, 0, 1, 30}) add(x, y, n);

  std::mt19937_64 random(20240229);
  const auto within = [&](long double bound) { return (std::ldexp((long double)random(), -63) - 1) * bound; };
  const auto of_any_size = [&] { return T(std::ldexp(within(1), int(within(Limits::max_exponent + 12)) - 12)); };
  for (int sample = 0; sample < samples; sample++) {
    const T xs[] = {T(within(2)), T(within(25)), T(within(2.2 * overflow)), of_any_size()};
    add(xs[sample % 4], sample / 4 % 2 ? T(within(1)) : of_any_size(), int(within(30)));
  }

  run_each(points.data(), points.size());
  double worst_cosh = 0, worst_sinh = 0, worst_exp = 0;
  for (const auto& [x, y, n, cosh, sinh, exp] : points) {
    // Past this, the reference itself would be infinite or zero.
    const long double bounded = std::fmax(-5000, std::fmin((long double)x, 5000));
    worst_cosh = std::fmax(worst_cosh, ulps(cosh, y * std::cosh(bounded)));
    worst_sinh = std::fmax(worst_sinh, ulps(sinh, y * std::sinh(bounded)));
    worst_exp = std::fmax(worst_exp, ulps(exp, std::ldexp(y * std::exp(bounded), n)));
  }
  std::printf(R"("%s": {"cosh": %.2f, "sinh": %.2f, "exp": %.2f})", type, worst_cosh, worst_sinh, worst_exp);
}

int main(int, char** arguments) {
  std::printf("{");
  sweep<float>("float", std::atoi(arguments[1]));
  std::printf(", ");
  sweep<double>("double", std::atoi(arguments[1]));
  std::printf("}\n");
}
