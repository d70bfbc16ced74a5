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
