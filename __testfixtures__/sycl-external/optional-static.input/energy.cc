#include "energy.h"
LINKAGE float energy(float m) { return m * 2; }
