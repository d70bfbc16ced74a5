#include <cstdlib>
#include "both.h"
BOTH int noise(int x) { return x + rand(); }
