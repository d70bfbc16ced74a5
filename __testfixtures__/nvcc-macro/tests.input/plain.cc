#include "config.h"
ON_BOTH int thrice(int x) { return 3 * x; }
