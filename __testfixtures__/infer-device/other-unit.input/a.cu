#include "u.h"
int hash(int x) { return x * 31; }
