#include "c.h"
float first() { tile_static float t[4]; return t[0]; }
