#include <cmath>
#include <cstdlib>
#include "parts.h"
const float pi = std::acos(-1.0f);
float area(float r) { return pi * r * r; }
int parse(const char* s) { return std::atoi(s); }
