#include <memory>
#include "model.h"
typedef long double Wide;
struct Sum { long double total; };
float square(float x) { Wide wide = x; return wide * wide; }
float scale(float x) { Sum sum; sum.total = x; return sum.total * 2; }
float boxed(float x) { return *std::make_unique<float>(x); }
