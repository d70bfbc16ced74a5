struct Bin { int count = 1; };

int first(int n) {
  Bin bins[n] = {};
  int sizes[n] = {n};
  return bins[0].count + sizes[0];
}

#ifndef REAL
#define REAL float
#endif
#include <random>
#include <string>
typedef char* string;
typedef int param_type;

double second(int n) {
  using std::string;
  string names[n] = {};
  REAL sums[n] = {0};
  return names[0].size() + sums[0];
}

struct Dice : std::uniform_int_distribution<int> {
  int highest(int n) {
    param_type ranges[n] = {};
    return ranges[0].b();
  }
};

struct Tree {
  typedef Bin size_t;
  int root(int n) {
    size_t nodes[n] = {};
    return nodes[0].count;
  }
};

typedef float real;
#define USE_TYPE(T) typedef T real
template <class size_t> int third(int n) {
  USE_TYPE(Bin);
  real cells[n] = {};
  size_t rows[n] = {};
  return cells[0].count + rows[0].count;
}
int fourth(int n) { return third<Bin>(n); }
