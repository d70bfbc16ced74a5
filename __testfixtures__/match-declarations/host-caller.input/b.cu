#include "h.h"
float h(Grid g){return g.at(0);}
