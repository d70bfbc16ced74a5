#ifndef TUNING
constexpr int damping = 2;
#else
int damping = 2;
#endif
int seed;
struct Pair { int first; int second = seed; };
struct Counter { static int count; };
int Counter::count;
Pair origin{0, 0};

inline int configured(int x) { return x * damping; }
inline int in_lambda(int x) { return [](int a, int b = seed) { return a + b; }(x); }
inline int in_aggregate(int x) { Pair pair{x}; return pair.second; }
template <class Base> struct Heir : Base { using Base::count; int next() { return ++count; } };
inline int in_class(int x) { struct Local { int value = seed; } local; return x + local.value; }
template <Pair& pair> int by_address() { return pair.first; }
inline int all_given(int x) { Pair pair{x, x}; return pair.second; }
inline int after_loop(int x) { for (int seed = 0; seed < 2; seed++) x++; return x + seed; }
inline int after_body(int x) { if (x) int seed = 0; return x + seed; }
inline int aligned(int x) { struct alignas(8) Local { int value = seed; } local; return x + local.value; }
inline int optional_local(int x) {
#ifdef FIXED
  int seed = 1;
#endif
  return x + seed;
}
inline int included(int x) {
#ifdef STEPS
#include STEPS
#endif
  return x;
}

__host__ __device__ int step(int x, Heir<Counter>* heir) {
  x += after_loop(x) + after_body(x) + aligned(x) + optional_local(x) + included(x);
  return configured(x) + in_lambda(x) + in_aggregate(x) + heir->next() + in_class(x) + by_address<origin>() + all_given(x);
}
__global__ void kernel(int* p, Heir<Counter>* heir) { *p = step(*p, heir); }
