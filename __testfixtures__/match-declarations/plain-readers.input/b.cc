#include "stubbed.h"
int b() { return half(1); }
