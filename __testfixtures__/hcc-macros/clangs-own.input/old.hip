inline int pick(int a, int b) { return a < b ? a : b; }
#include "least.h"
int first = least(1, 2);
