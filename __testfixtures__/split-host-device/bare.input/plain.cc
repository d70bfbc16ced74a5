#include "bits.h"
int plain(unsigned x) { return parity(x); }
