#include "api.h"
#include "block.h"
#include "state.h"
#ifndef __HCC__
int fallback() { return DONE; }
#endif
