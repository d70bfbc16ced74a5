#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <variant>
#include "parts.h"
int count;
constexpr int* kCount = &count;
struct Cache { mutable int hits; };
const Cache kCache{0};
struct Counted { Counted() = default; Counted(const Counted&) { count++; } float value = 0; };
struct Key { void operator=(const Key&) { count++; } };
struct Owner { ~Owner() { count--; } };
float found(float* p) { return std::strchr((char*)p, 1) != nullptr; }
float divided(float* p) { return std::div(int(*p), 3).rem; }
float chosen(float* p) { return std::get<float>(*(std::variant<int, float>*)p); }
float tried(float* p) try { return *p; } catch (...) { return 0; }
float captured(float* p) { Counted one; return [one] { return one.value; }(); }
float copied(float* p) { Key* keys = (Key*)p; std::copy(keys, keys + 1, keys + 1); return *p; }
float listed(float* p) { Owner owners[2]; return *p; }
float released(float* p) { delete p; return 0; }
float pointed(float* p) { return *kCount; }
float cached(float* p) { return kCache.hits++; }
struct Checked { Checked(float) { count++; } };
struct Both { Checked a, b; };
template <class T = Owner> struct Scope { T held; };
struct Logged { Logged() { count++; } };
struct Options { Logged log; };
static float use(const Options&) { return 0; }
struct Entry { Key key; };
struct Loud { void note() { count++; } };
template <class Policy> struct Solver : Policy { void run() { this->note(); } };
struct Range { float* at; };
static float* begin(Range r) { return r.at + count; }
static float* end(Range r) { return r.at; }
template <class T> T odd(T n);
template <class T> T even(T n) { return n ? odd(n - 1) : 1; }
template <class T> T odd(T n) { return n ? even(n - 1) : 0; }
struct Heir : Checked { using Checked::Checked; };
struct Near { Far far; };
float grouped(float* p) { Both both{p[0], p[1]}; return *p; }
float defaulted(float* p) { Scope<> scope; return *p; }
float omitted(float* p) { return use({}); }
float assigned(float* p) { Entry* all = (Entry*)p; all[0] = all[1]; return *p; }
float numbered(float* p) { Checked all[] = {p[0], p[1]}; return *p; }
float mixed(float* p) { Solver<Loud> solver; solver.run(); return *p; }
float walked(float* p) { for (float each : Range{p}) return each; return 0; }
float paired(float* p) { return even(int(*p)); }
float derived(float* p) { Heir heir(*p); return *p; }
float distant(float* p) { Near near{*p}; return *p; }
