#pragma once
#include <cstddef>
#include "portable.h"

typedef float real;

namespace mesh {
struct Face {
  using Index = unsigned;
  ANYWHERE Face(int corners);
  ANYWHERE real area(real scale, std::size_t count = 1) const;
  real area() const;
  ANYWHERE Index next(Index index);
  int corners;
};

template <class T> struct Field {
  ANYWHERE T& operator[](int index);
  template <class U> ANYWHERE friend U total(const Field<U>& field);
  T values[4];
};

template <class V> ANYWHERE V& Field<V>::operator[](const int index) { return values[index]; }
template <class U> ANYWHERE_INLINE U total(const Field<U>& field) { return field.values[0]; }
}  // namespace mesh
