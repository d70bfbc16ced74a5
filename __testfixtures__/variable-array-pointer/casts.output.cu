#include <cstdlib>
#define HALO (2)
#define a(i) first[i]
typedef double real;
template <class T> T centre(void* data, int n, int m) {
  T (*cube)[n][m] = (decltype(cube))data;
  return cube[1][1][1];
}
real sum(void* first, const void* second, int n) {
  real (*a)[n + HALO] = (decltype(a))first, (*b)[3][n] = (decltype(b))first + 1;
  const real (*__restrict__ c)[n] = static_cast<decltype(c)>(second);
  real (*d)[n];
  d = (decltype(d))std::malloc(sizeof(real[n][n]));
  return a[1][1] + b[1][1][1] + c[1][1] + d[0][0] + centre<real>(first, n, n);
}
static_assert(sizeof(real) == 8, "only C++11 and later read this file");
