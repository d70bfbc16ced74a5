#pragma once
#include "config.h"

namespace geo {
class Cell {
 public:
#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
  GEO_HOST explicit Cell(int seed)
      : value_(seed + 2)
  {}

  GEO_DEVICE explicit Cell(int seed)
      : value_(seed + 1)
  {}
#else
  GEO_BOTH explicit Cell(int seed)
#if GEO_ARCH
      : value_(seed + 1)
#else
      : value_(seed + 2)
#endif
  {}
#endif

#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
  GEO_HOST int add(int step = 1);
  GEO_DEVICE int add(int step = 1);
#else
  GEO_BOTH int add(int step = 1);
#endif
  GEO_BOTH int add(int step, int times) { return value_ += step * times; }

#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
  GEO_HOST operator float() const {
    return float(value_);
  }

  GEO_DEVICE operator float() const {
    return __int2float_rn(value_);
  }
#else
  GEO_BOTH operator float() const {
#if GEO_AT_LEAST(1)
    return __int2float_rn(value_);
#else
    return float(value_);
#endif
  }
#endif

#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
  friend GEO_HOST bool operator<(const Cell& left, const Cell& right);
  friend GEO_DEVICE bool operator<(const Cell& left, const Cell& right);
#else
  friend GEO_BOTH bool operator<(const Cell& left, const Cell& right);
#endif

 private:
  int value_;
};

#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
GEO_HOST inline bool operator<(const Cell& left, const Cell& right) {
  return left.value_ < right.value_;
}

GEO_DEVICE inline bool operator<(const Cell& left, const Cell& right) {
  return __popc(left.value_) < __popc(right.value_);
}
#else
GEO_INLINE bool operator<(const Cell& left, const Cell& right) {
#if GEO_ARCH > 0
  return __popc(left.value_) < __popc(right.value_);
#else
  return left.value_ < right.value_;
#endif
}
#endif

template <typename T, int N>
struct Row {
  T cells[N];
#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
  GEO_HOST T first() const;
  GEO_DEVICE T first() const;
#else
  GEO_BOTH T first() const;
#endif
};

#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
template <typename U, int M>
GEO_HOST U Row<U, M>::first() const {
  return cells[0];
}

template <typename U, int M>
GEO_DEVICE U Row<U, M>::first() const {
  return __ldg(cells);
}
#else
template <typename U, int M>
GEO_BOTH U Row<U, M>::first() const {
#if GEO_ARCH
  return __ldg(cells);
#else
  return cells[0];
#endif
}
#endif
}  // namespace geo
