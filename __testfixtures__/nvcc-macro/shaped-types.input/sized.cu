#include "sized.h"
void start(Point* p) { clear(p); }
