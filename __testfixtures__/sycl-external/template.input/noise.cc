#include <ctime>
#include "noise.h"
float noise(float x) { return x + std::difftime(1, 0); }
