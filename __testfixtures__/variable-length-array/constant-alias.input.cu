#include <cstdio>
#ifdef ALT
typedef const int cell;
#else
typedef int cell;
#endif
int main(int n, char**) { n += 3;
  cell a[n] = {1, 2};
  printf("%d\n", a[1]); }
