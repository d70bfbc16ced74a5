#include <iosfwd>
#include <vector>
#include <assert.h>
#include <numeric>
#include <sstream>
#include <float.h>

template <class T> T sum(int n) {
  std::vector<T> values(n);
  assert(n > 0);
  return std::accumulate(values.begin(), values.end(), T());
}

uint64_t digits() {
  std::ostringstream text;
  text << sum<float>(3) + FLT_EPSILON;
  return text.str().size();
}
