#include "typed.h"
void clear(Point* p) { *p = {}; }
