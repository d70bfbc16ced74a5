#include <cstdio>
#ifdef __HCC__
#include <hc.hpp>
#include <hc_math.hpp>
#else
#include <cmath>
namespace hc { namespace precise_math = std; }
#endif
int main() { printf("%.10f\n", hc::precise_math::sqrt(2.f)); }
