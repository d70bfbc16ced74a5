// What Microsoft's runtime returns at the edges of the helpers' domains. Prints each line that does not hold.
#include <__clangify_math.h>
#include <cmath>
#include <cstdio>
#include <limits>
#include "on-device.h"

using namespace __clangify;

#define CHECK(claim) (claim) || printf("%d bytes: %s\n", int(sizeof(T)), #claim)

template <class T> ON_DEVICE bool same(T a, T b) { return std::isnan(b) ? std::isnan(a) : a == b && std::signbit(a) == std::signbit(b); }

template <class T> ON_DEVICE void check() {
  using Limits = std::numeric_limits<T>;
  const T inf = Limits::infinity(), nan = Limits::quiet_NaN(), tiny = Limits::denorm_min(), zero = 0, one = 1;
  const auto cosh_is = [](T x, T y, T result) { return same(__scaled_cosh(x, y), result); };
  const auto sinh_is = [](T x, T y, T result) { return same(__scaled_sinh(x, y), result); };
  const auto exp_is = [](T x, T y, int n, T result, short kind) { return __exp_in_place(&x, y, n) == kind && same(x, result); };

  CHECK(cosh_is(nan, zero, nan) && cosh_is(one, nan, nan));
  CHECK(cosh_is(inf, -one, inf) && cosh_is(-inf, one, -inf) && cosh_is(inf, zero, inf));
  CHECK(cosh_is(-zero, tiny, tiny) && cosh_is(zero, -inf, -inf));
  CHECK(cosh_is(Limits::max(), -zero, -zero) && cosh_is(Limits::max(), -tiny, -inf));

  CHECK(sinh_is(nan, zero, nan) && sinh_is(one, nan, nan));
  CHECK(sinh_is(-inf, -one, -inf) && sinh_is(-inf, zero, -zero) && sinh_is(inf, -zero, -zero));
  CHECK(sinh_is(-zero, one, -zero) && sinh_is(zero, inf, nan) && sinh_is(-one, zero, -zero));
  CHECK(sinh_is(tiny, one, tiny) && sinh_is(-Limits::max(), tiny, -inf));

  CHECK(exp_is(nan, one, 0, nan, 2) && exp_is(one, nan, 0, nan, 2) && exp_is(nan, -zero, 0, -zero, 0));
  CHECK(exp_is(inf, -one, 0, -inf, 1) && exp_is(-inf, -one, 0, -zero, 0) && exp_is(one, -inf, 0, -inf, 1));
  CHECK(exp_is(zero, one, Limits::max_exponent, inf, 1) && exp_is(zero, one, 32767, inf, 1));
  CHECK(exp_is(zero, -one, -32768, -zero, 0) && exp_is(zero, tiny, -1, zero, 0));
  CHECK(exp_is(zero, 2 * tiny, -1, tiny, -1) && exp_is(zero, T(3), 2, T(12), -1));

  CHECK(__classify(-zero) == 0 && __classify(-tiny) == -2 && __classify(Limits::min()) == -1);
  CHECK(__classify(Limits::max()) == -1 && __classify(-inf) == 1 && __classify(-nan) == 2);
  CHECK(__is_signaling(Limits::signaling_NaN()) && !__is_signaling(nan) && !__is_signaling(inf));
  CHECK(__compare(zero, one) == 1 && __compare(-zero, zero) == 2 && __compare(one, zero) == 4 && __compare(nan, one) == 0);
}

struct Checks {
  bool are_done = false;

  ON_DEVICE void run() {
    check<float>();
    check<double>();
    are_done = true;
  }
};

int main() {
  Checks checks;
  run_each(&checks, 1);
  if (checks.are_done) std::puts("done");
}
