#include "act.h"
float bias = act(2);
