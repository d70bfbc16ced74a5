#include "alike.h"
void start(Point* p) { clear(p); }
