#include <real.h>
double first(int n) {
  real sums[n] = {0};
  return weight(sums[0]);
}
