#include <cmath>
#include "parts.h"
float damp(float x) { static const float k = std::exp(-1.f); return x * k; }
