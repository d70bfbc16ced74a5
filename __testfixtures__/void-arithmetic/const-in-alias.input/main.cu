inline int kind(const void*) { return 1; }
inline int kind(void*) { return 2; }
#include "bytes.h"
