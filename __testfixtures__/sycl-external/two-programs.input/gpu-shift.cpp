#include "shared.h"
float shift(float x) { return x + 1; }
