#pragma once
#include "config.h"

namespace geo {
class Cell {
 public:
  GEO_BOTH explicit Cell(int seed)
#if GEO_ARCH
      : value_(seed + 1)
#else
      : value_(seed + 2)
#endif
  {}

  GEO_BOTH int add(int step = 1);
  GEO_BOTH int add(int step, int times) { return value_ += step * times; }

  GEO_BOTH operator float() const {
#if GEO_AT_LEAST(1)
    return __int2float_rn(value_);
#else
    return float(value_);
#endif
  }

  friend GEO_BOTH bool operator<(const Cell& left, const Cell& right);

 private:
  int value_;
};

GEO_INLINE bool operator<(const Cell& left, const Cell& right) {
#if GEO_ARCH > 0
  return __popc(left.value_) < __popc(right.value_);
#else
  return left.value_ < right.value_;
#endif
}

template <typename T, int N>
struct Row {
  T cells[N];
  GEO_BOTH T first() const;
};

template <typename U, int M>
GEO_BOTH U Row<U, M>::first() const {
#if GEO_ARCH
  return __ldg(cells);
#else
  return cells[0];
#endif
}
}  // namespace geo
