#include "math.hpp"
int limit(int n) { return gdt::smaller(n, 8); }
