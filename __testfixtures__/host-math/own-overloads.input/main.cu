#include "small.h"
#include "vector.h"
int blocks(int n) { return min(max(n, 300), 900); }
