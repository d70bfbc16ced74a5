#include "plain.h"
#include "spaces.h"
unsigned both(int a) { return mix(a) + hash::mix(a); }
