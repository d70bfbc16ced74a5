#include "member.h"
void Body::init() { x = y = 1; }
