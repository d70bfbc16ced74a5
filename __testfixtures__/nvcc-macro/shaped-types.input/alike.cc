#include "alike.h"
void clear(Point* p) { *p = {}; }
