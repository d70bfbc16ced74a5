#include "parts.h"
#include <cstdio>
#include <string>
#include <vector>
#ifdef FOR_HOST
#include "host/port.h"
#else
#include "gpu/port.h"
#endif
#define STUB_GET(Class) int Class::get() const { throw 1; }
#define STUB_OPERATOR(op) Cell operator op(Cell, Cell) { throw 1; }
#ifdef STUBS
STUB_GET(Cell)
STUB_OPERATOR(+)
#else
int Cell::get() const { return value; }
Cell operator+(Cell a, Cell b) { return {a.value + b.value}; }
#endif
static std::string name(int x) { return x ? "a" : "b"; }
static int initial(const std::string& text) { return sizeof(text); }
static bool hasTwins(const std::vector<std::string>* words) { return (*words)[0] == (*words)[1]; }
int named(int x) { return name(x) == "a"; }
int converted(int) { return initial("abc"); }
int listed(int) { return hasTwins(nullptr); }
int checked(int x) { CHECK(x); return x; }
static void trace(int x) { printf("%d", x); }
int traced(int x) {
#ifdef TRACE
  trace(x);
#endif
  return x;
}
int guarded(int x) {
#ifdef DEBUG
  if (x < 0) throw x;
#endif
  return x;
}
