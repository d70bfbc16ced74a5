#include "energy.h"
float energy(float m) { return m * 2; }
