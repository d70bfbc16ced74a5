#include <algorithm>
#include <type_traits>
using namespace std;

long blocks(long n) { return min(n, 65535UL); }
static_assert(is_same<decltype(max<double>(1, 2)), const double&>::value, "std::max");
