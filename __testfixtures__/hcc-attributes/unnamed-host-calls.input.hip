#include <hip/hip_runtime.h>
#include <algorithm>
#define restrict(...)
struct Vec {
  float x;
  Vec operator+(Vec other) const restrict(amp) { return {x + other.x}; }
};
float doubled(Vec v) { return (v + v).x; }
struct Sum {
  float total;
  Sum() [[hc]] : total(0) {}
};
struct Job { Sum sum; };
float start() { Job job; return job.sum.total; }
inline bool is_less(int a, int b) [[hc]] { return a < b; }
void sort(int* p) { std::sort(p, p + 4, is_less); }
inline int twice(int x) [[hc]] { return 2 * x; }
int size = twice(4);
struct Lane {
  int index;
  Lane() [[hc]] : index(0) {}
  int operator+(int by) const [[hc]] { return index + by; }
};
__global__ void run(int* p) { *p = Lane() + 1; }
struct Negate {
  int operator()(int x) const [[hc]] { return -x; }
};
void negate(int* p) { std::transform(p, p + 4, p, Negate()); }
struct Square {
  int operator()(int x) const [[hc]] { return x * x; }
};
using Step = Square;
int four() { return Step()(2); }
struct Cursor {
  int* at;
  int operator*() const [[hc]] { return *at; }
  void operator++() [[hc]] { ++at; }
  bool operator!=(Cursor other) const [[hc]] { return at != other.at; }
};
struct Row {
  int* cells;
  Cursor begin() const [[hc]] { return {cells}; }
  Cursor end() const [[hc]] { return {cells + 2}; }
};
int first(Row row) {
  for (int cell : row) return cell;
  return 0;
}
struct Metres {
  float value;
  operator float() const [[hc]] { return value; }
};
Metres measure();
float length() { return measure(); }
inline int first_id() [[hc]] { return 1; }
struct Ticket { int id; Ticket() : id(first_id()) {} };
struct Cell { int get() const [[hc]] { return 0; } };
#define GET(cell) (cell).get()
int read(Cell* cell) { return GET(*cell); }
struct Base { Base(int) [[hc]] {} };
struct Heir : Base { using Base::Base; };
void make() { Heir heir(1); }
