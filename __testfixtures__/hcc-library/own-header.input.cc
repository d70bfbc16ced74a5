#if __has_include("hc.h")
#include "hc.h"
#endif
int hc_start() { return 0; }
