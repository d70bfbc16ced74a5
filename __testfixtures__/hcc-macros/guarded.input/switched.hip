#include "config.h"
#ifdef HAS_VIEWS
hc::accelerator chosen;
#endif
