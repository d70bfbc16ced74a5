#include "variable.h"
cell table[2];
