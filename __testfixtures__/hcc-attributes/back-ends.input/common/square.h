#pragma once
#include "backend.h"
inline int square(int x) [[hc]] { return x * x; }
