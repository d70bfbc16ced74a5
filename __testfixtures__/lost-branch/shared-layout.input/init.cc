#include "ctx.h"
void init(Ctx& c) { c.n = 7; }
