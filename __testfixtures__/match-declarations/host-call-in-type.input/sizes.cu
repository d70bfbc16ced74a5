#include "activate.h"
int bytes(float x) { return sizeof(activate(x)); }
