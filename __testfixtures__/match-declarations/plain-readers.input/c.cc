#define HEADER "named.h"
#include HEADER
int c() { return third(1); }
