const int size = 1;
struct Base { int inherited(long) { return 1; } };
template <class T> struct Box : Base {
  using Base::inherited;
  Box(int, int count);
  int inherited(int, int);
  int overloaded(long) { return 1; }
  int overloaded(int, int);
  int named(int count);
  int probed(int count);
  int twice(int count);
};
template <class T> Box<T>::Box(int, int count = 0) {}
template <class T> int Box<T>::inherited(int, int = 0) { return 2; }
template <class T> int Box<T>::overloaded(int, int = 0) { return 2; }
template <class T> int Box<T>::named(int count = size) { return count; }
template <class T> int Box<T>::probed(int count = 0) { return count; }
template <class T> auto probe(T box) -> decltype(box.probed());
#ifdef WIDE
template <class T> int Box<T>::twice(int count = 2) { return count; }
#else
template <class T> int Box<T>::twice(int count = 1) { return count; }
#endif
template <class T> T scaled(T, int);
template <class T> T scaled(T value, int by = 2) { return value * by; }
template <class T> struct Grid { int cell(int row, int column); };
template <class T> int Grid<T>::cell(int row, int column = 0) { return row + column; }
struct Line : Grid<int> {
  using Grid<int>::cell;
  int cell(long) { return 1; }
};
#define INHERIT(name) using Plane<int>::name;
template <class T> struct Plane { int point(int row, int column); };
template <class T> int Plane<T>::point(int row, int column = 0) { return row + column; }
struct Edge : Plane<int> {
  INHERIT(point)
  int point(long) { return 1; }
};
