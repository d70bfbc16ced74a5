#include "vec.h"
float plain(float x) { return length(x * geo::Vec(1, 2)) + geo::half(x); }
