#include "typed.h"
void start(Point* p) { clear(p); }
