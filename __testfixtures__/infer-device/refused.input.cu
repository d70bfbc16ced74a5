#include <cstdio>
#include <stdexcept>
#include <vector>
#include <zlib_like.h>

int calls;
__global__ void child();
inline int helper(int x) { return x; }
inline int logs(int x) { return fprintf(stderr, "%d", helper(x)); }
inline int checks(int x) { if (x < 0) throw std::range_error("x"); return x; }
inline int counts(int x) { return calls += x; }
inline int caches(int x) { static int last; return last = x; }
inline int allocates(int x) { std::vector<int> v(x); return 0; }
inline int launches(int x) { child<<<1, 1>>>(); return x; }
inline int indirectly(int x) { return counts(x); }
inline int foreign(int x) { return checksum(x); }
inline int variadic(int x, ...) { return x; }
int elsewhere(int x);
__attribute__((target_clones("default", "avx2"))) int cloned(int x) { return x; }
inline int pick(int x) { return x; }
inline int pick(float x) { return 0; }

__global__ void kernel(int* p) {
  *p = logs(1) + checks(1) + caches(1) + allocates(1) + launches(1) + indirectly(1);
  *p += foreign(1) + variadic(1) + elsewhere(1) + cloned(1);
  *p += pick(checksum(1));
}
