#include <cmath>
#if __has_include(<hc_math.hpp>)
#include <hc_math.hpp>
namespace math = hc::precise_math;
#else
namespace math = std;
#endif
float third(float x) { return math::sqrt(x) / 3; }
