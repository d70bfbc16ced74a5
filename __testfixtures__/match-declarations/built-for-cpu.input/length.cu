#include "vec.h"
float Vec::length() const { return 1; }
