#include <cmath>
#include <limits>
#include <vector>
#include "parts.h"
const double PI = 4 * std::atan(1.0), TWO_PI = 2 * PI;
float turn(float x) { return TWO_PI * x; }
#define REAL float
REAL gain = 2;
float amplify(float x) { return gain * x; }
const std::vector<float> WEIGHTS = {1, 2};
float weigh(float x) { return WEIGHTS[0] * x; }
float shift(float x) { extern float offset; return x + offset; }
#define FLAG(name) float flag_##name = 1
FLAG(rate);
float flagged(float x) { return flag_rate * x; }
struct Tally { static int count; };
float counted(float x) { Tally tally; return x + tally.count; }
template <class T> T sum(T x) { long double total = x; return total + 1; }
float summed(float x) { return sum(x); }
template <class T> T buffer(T x, int n) { T all[n]; all[0] = x; return all[0]; }
float buffered(float x) { return buffer(x, 2); }
typedef unsigned __int128 u128;
float hashed(float x) { return u128(x) >> 64; }
float arc(float x) { return x * M_PIl; }
template <class T> T halve(T x) { return x < 1 ? x : halve(x / 2); }
float halved(float x) { return halve(x); }
float checked(float x) { struct Check { static float of(float y) { if (y < 0) throw y; return y; } }; return Check::of(x); }
#define CONSTANT static const
#define last 1
CONSTANT float LOW = std::numeric_limits<float>::min(), STEPS[] = {LOW, float(2)};
float plain(float x) { float (*at)[1] = nullptr; return STEPS[last] * x + !at; }
struct Sum { double long total; void add(float x) { total += x; } };
float kahan(float x) { Sum sum{}; sum.add(x); return x; }
#ifdef QUAD
typedef long double real;
#else
typedef double real;
#endif
float chosen(float x) { real y = x; return y; }
constexpr long double THIRD = 1.0L / 3;
float third(float x) { return x * float(THIRD); }
float fenced(float x) { asm volatile("" ::: "eax"); return x; }
float operator""_db(unsigned long long n) { throw n; }
float decibels(float x) { return x * 3_db; }
#define SCRATCH(name, n) float name[n]
float scratched(float x) { int n = x; SCRATCH(all, n); return all[0] = x; }
float levels[2];
constexpr float& level = levels[0];
float aliased(float x) { return x * level; }
struct Counted { ~Counted() { ++gain; } };
struct Result { Counted counted; float value; };
static Result resultOf(float x) { return {{}, x}; }
float unstored(float x) { return resultOf(x).value; }
