#include "shared.h"
float scale(float x) { return x; }
float shift(float x) { return x; }
float Cell::mass() const { return 1; }
