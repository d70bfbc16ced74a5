#include "twice.h"
int six() { return twice(3); }
