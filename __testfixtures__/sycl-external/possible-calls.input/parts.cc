#include <algorithm>
#include <array>
#include <cmath>
#include "parts.h"
static float square(float x) { return x * x; }
static constexpr float (*kSteps[])(float) = {square};
static float checked(float x) { return x < 0 ? throw 1 : x; }
static double checked(double x) { return x < 0 ? throw 1 : x; }
struct Key {
  float value;
  bool operator<(Key other) const { return value != value ? throw 1 : value < other.value; }
  float get() const { return value < 0 ? throw 1 : value; }
};
struct Cursor {
  float* at;
  float operator*() const { return at ? *at : throw 1; }
  void operator++() { ++at; }
  bool operator!=(Cursor other) const { return at != other.at; }
};
struct Row {
  float* cells;
  Cursor begin() const { return {cells}; }
  Cursor end() const { return {cells + 2}; }
};
struct Flag {
  explicit operator bool() const { throw 1; }
};
int depth;
struct Guard {
  ~Guard() { depth--; }
};
static Guard enter() { return {}; }
struct Packet {
  int size;
  float data[0];
};
struct Hit {
  float distance;
  bool operator<(Hit other) const { return distance < other.distance; }
  float get() const { return distance; }
};
float passed(float* p) { return *std::transform(p, p + 2, p, square); }
float stored(float* p) { return kSteps[int(*p)](*p); }
float library(float* p) { return *std::transform(p, p + 2, p, sqrtf); }
float overloaded(float* p) { return checked(std::fabs(*p)); }
float compared(float* p) { return std::min(Key{p[0]}, Key{p[1]}).value; }
float element(float* p) { std::array<Key, 1> keys{*p}; return keys[0].get(); }
float looped(float* p) { for (float cell : Row{p}) return cell; return 0; }
float tested(float* p) { Flag flag; if (flag) return *p; return 0; }
float dropped(float* p) { auto guard = enter(); return *p; }
float cast(float* p) { return (long double)p[0] * p[1]; }
float quad(float* p) { __float128 wide = *p; return wide * wide; }
float packet(float* p) { return reinterpret_cast<Packet*>(p)->data[1]; }
float plain(float* p) { return square(std::min(Hit{p[0]}, Hit{p[1]}).get()); }
