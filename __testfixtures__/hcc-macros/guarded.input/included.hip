#ifdef __HCC__
#include "view.h"
#endif
