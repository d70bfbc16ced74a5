#include "scale.h"
float Scale::apply(float x) const { return x * by; }
