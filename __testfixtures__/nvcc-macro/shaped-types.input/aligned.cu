#include "aligned.h"
void start(Point* p) { clear(p); }
