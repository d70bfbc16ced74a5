#include "aligned.h"
void clear(Point* p) { *p = {}; }
