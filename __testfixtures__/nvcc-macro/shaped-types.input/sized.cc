#include "sized.h"
void clear(Point* p) { *p = {}; }
