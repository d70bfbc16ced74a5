#include <ctime>
#include "noise.h"
float noise(float x) { return x + std::time(nullptr); }
