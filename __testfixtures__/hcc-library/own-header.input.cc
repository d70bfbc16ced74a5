#if __has_include("hc.h")
#include "hc.h"
#endif
int start() { return 0; }
