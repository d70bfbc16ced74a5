#include "twice.h"
int four(void) { return twice(2); }
