#include "least.h"
int first = least(1, 2);
